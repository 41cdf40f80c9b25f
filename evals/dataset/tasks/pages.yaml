# The made-up web that the retrieval tasks read, served on loopback.
observatory:
  title: Skarn Ridge Observatory
  text: [The observatory stands above the cloud line and has clear skies on most nights., The main mirror is 2.4 metres wide and was cast from borosilicate glass., Visitors may book a tour on the first weekend of each month., A second dome houses a solar telescope for school groups.]
trench:
  title: The Varnholt Trench
  text: [The Varnholt Trench has a greatest depth of 6420 metres., It was charted by a cable ship during a winter crossing., Snailfish and amphipods live along its walls., Sediment on its floor records ancient earthquakes.]
ridge:
  title: The Varnholt Ridge
  text: [The Varnholt Ridge rises to a depth of 910 metres., Cold corals cover its northern slope., Trawling has been banned there for a decade.]
glacier:
  title: Length of the Ulvane Glacier
  text: [Surveyors measure the glacier at the end of each summer from a fixed cairn., Meltwater feeds a reservoir in the valley below.]
  table: ["Year,Length (m)", "1990,4100", "2000,3870", "2010,3520", "2020,3150"]
town:
  title: About Ostermere
  text: [Ostermere is a lakeside town known for its boatyards., The town has a population of 18240., A market fills the main square every Thursday., The old granary now holds a museum of fishing.]
ferry:
  title: Ostermere ferry fares
  text: [The adult fare on the Ostermere ferry is 7.40 crowns., Children under twelve travel for half price., Boats leave the north pier every hour in daylight., Bicycles are carried free of charge.]
flatbread:
  title: Pan flatbread
  text: [Mix flour and yoghurt with a pinch of salt until smooth., Let the dough rest for 35 minutes under a cloth., Roll each piece as thin as a coin., Cook in a dry pan until it blisters and brush with butter.]
beans:
  title: Growing Blue Lantern beans
  text: [Sow Blue Lantern beans in late April at a depth of 4 cm., The vines climb quickly and need tall canes., Pick the pods young to keep the plants cropping., Slugs are the main pest in a wet year.]
bike-swift:
  title: The Swift e-bike
  text: [The Swift has a range of 80 km on one charge., It weighs 17 kg and folds for the train., The price is 1450 crowns with lights included.]
bike-tern:
  title: The Tern e-bike
  text: [The Tern has a range of 115 km on one charge., It weighs 24 kg and carries a child seat., The price is 2190 crowns with a lock included.]
