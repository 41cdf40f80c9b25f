# The English words that tell how a figure is read. "one/many" gives a singular and a plural that adds more than an s.
months: January February March April May June July August September October November December
scales: {k: thousand, m: million, mn: million, mm: million, b: billion, bn: billion, t: trillion, tn: trillion}
currencies: # the unit, then its hundredth
  $: [dollar, cent]
  US$: [US dollar, cent]
  USD: [US dollar, cent]
  A$: [Australian dollar, cent]
  AU$: [Australian dollar, cent]
  AUD: [Australian dollar, cent]
  C$: [Canadian dollar, cent]
  CA$: [Canadian dollar, cent]
  CAD: [Canadian dollar, cent]
  NZ$: [New Zealand dollar, cent]
  HK$: [Hong Kong dollar, cent]
  R$: [Brazilian real/Brazilian reais, centavo]
  £: [pound, penny/pence]
  GBP: [pound, penny/pence]
  €: [euro, cent]
  EUR: [euro, cent]
  ₹: [rupee, paisa/paise]
  INR: [rupee, paisa/paise]
  CHF: [Swiss franc, centime]
  ¥: [yen/yen, sen/sen]
  JPY: [yen/yen, sen/sen]
  CNY: [yuan/yuan, fen/fen]
  ₩: [won/won, jeon/jeon]
units:
  "%": percent/percent
  °C: degree Celsius/degrees Celsius
  ℃: degree Celsius/degrees Celsius
  °F: degree Fahrenheit/degrees Fahrenheit
  °N: degree north/degrees north
  °S: degree south/degrees south
  °E: degree east/degrees east
  °W: degree west/degrees west
  °: degree
  ¢: cent
  nm: nanometre
  µm: micrometre
  μm: micrometre
  mm: millimetre
  cm: centimetre
  m: metre
  km: kilometre
  ft: foot/feet
  yd: yard
  mi: mile
  ha: hectare
  mg: milligram
  g: gram
  kg: kilogram
  oz: ounce
  fl oz: fluid ounce
  lb: pound
  lbs: pound
  ml: millilitre
  mL: millilitre
  cl: centilitre
  l: litre
  L: litre
  gal: gallon
  tsp: teaspoon
  tbsp: tablespoon
  ms: millisecond
  s: second
  sec: second
  secs: second
  min: minute
  mins: minute
  h: hour
  hr: hour
  hrs: hour
  yr: year
  yrs: year
  mph: mile per hour/miles per hour
  kph: kilometre per hour/kilometres per hour
  mpg: mile per gallon/miles per gallon
  fps: frame per second/frames per second
  bpm: beat per minute/beats per minute
  Hz: hertz/hertz
  kHz: kilohertz/kilohertz
  MHz: megahertz/megahertz
  GHz: gigahertz/gigahertz
  dB: decibel
  V: volt
  kV: kilovolt
  W: watt
  kW: kilowatt
  MW: megawatt
  GW: gigawatt
  Wh: watt hour
  kWh: kilowatt hour
  MWh: megawatt hour
  GWh: gigawatt hour
  mAh: milliamp hour
  hp: horsepower/horsepower
  kJ: kilojoule
  kcal: kilocalorie
  kB: kilobyte
  KB: kilobyte
  MB: megabyte
  GB: gigabyte
  TB: terabyte
  Mbps: megabit per second/megabits per second
  Gbps: gigabit per second/gigabits per second
  px: pixel
per: {mo: month, wk: week} # after a slash, besides the units
abbreviations: {Dr: Doctor, Mr: Mister, Mrs: Missus, Ms: Miz, Prof: Professor, Mt: Mount}
before_figures: {"No.": number, "no.": number, "#": number, "~": about, ≈: about, approx.: about, c.: circa, p.: page,
  pp.: pages, Vol.: Volume, vol.: volume, Fig.: Figure, "<": less than, ">": more than, ≤: at most, ≥: at least,
  ±: plus or minus, §: section, ext.: extension}

# Lists of words, in lower case.
plurals: people men women children feet teeth staff sheep fish cattle police personnel mice geese aircraft
not_plurals: >-
  as is was has does his hers its ours yours theirs us thus perhaps always sometimes towards afterwards onwards
  marks seems brings looks becomes feels begins ends starts remains promises sees stands comes goes gets means proves
  saw brought began became felt came went got meant took made gave had will would could should may might must
  news series despite across using following amid among without within near versus
yearly: results revenues profits earnings figures accounts elections finals targets prices levels awards
sets_a_year: since until till before after during circa year early late mid spring summer autumn fall winter fiscal
may_set_a_year: in by from for
determiners: the a an our its their his her my your this that these those
counts: about roughly nearly almost approximately exactly only just over under than another total some
dialled: call dial ring phone telephone tel text fax extension pin code zip postcode passcode
read_in_pairs: room flight route highway interstate boeing airbus suite bus
streets: street st road rd avenue ave lane drive boulevard blvd way
numbered: >-
  war chapter part volume vol book act scene section article title appendix annex schedule phase stage type class grade
  level tier mark mk episode series season psalm canto bowl division category table figure plate apollo saturn vatican
  round unit module factor
rulers: king queen pope emperor empress tsar czar kaiser prince duke sultan pharaoh
reigned: >-
  abdullah adrian albert alexander alfonso alfred amenhotep benedict boniface carl carlos casimir catherine charles
  christian clement cleopatra constantine cyrus darius david edward elizabeth felipe ferdinand francis frederick
  frederik friedrich george gregory gustaf gustav haakon harald harold hassan henri henry innocent isabella ivan james
  john joseph julius justinian leo leopold louis ludwig margaret margrethe mary maximilian mehmed mohammed murad
  napoleon nicholas olaf otto paul pedro peter philip pius ptolemy rama rameses ramesses ramses richard robert rudolf
  selim sixtus stephen suleiman thutmose urban victor wilhelm william xerxes martin thomas michael
