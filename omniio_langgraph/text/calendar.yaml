# The months and weekdays in 28 languages, from the Unicode CLDR (Unicode-3.0 licence). Commas part the names.
jan: >-
  januar, enero, janvier, gennaio, januari, janeiro, января, январь, 一月, 1月, يناير, ledna, leden, ιανουαρίου,
  ιανουάριος, ژانویه, tammikuuta, tammikuu, ינואר, जनवरी, január, 1월, stycznia, styczeń, ianuarie, มกราคม,
  ocak, січня, січень, tháng 1
feb: >-
  februar, febrero, février, febbraio, februari, fevereiro, февраля, февраль, 二月, 2月, فبراير, února, únor,
  φεβρουαρίου, φεβρουάριος, فوریه, helmikuuta, helmikuu, פברואר, फ़रवरी, február, 2월, lutego, luty, februarie,
  กุมภาพันธ์, şubat, лютого, лютий, tháng 2
mar: >-
  märz, marzo, mars, maart, março, марта, март, 三月, 3月, مارس, března, březen, marts, μαρτίου, μάρτιος,
  maaliskuuta, maaliskuu, מרץ, मार्च, március, maret, 3월, marca, marzec, martie, มีนาคม, mart, березня,
  березень, tháng 3
apr: >-
  april, abril, avril, aprile, апреля, апрель, 四月, 4月, أبريل, dubna, duben, απριλίου, απρίλιος, آوریل,
  huhtikuuta, huhtikuu, אפריל, अप्रैल, április, 4월, kwietnia, kwiecień, aprilie, เมษายน, nisan, квітня,
  квітень, tháng 4
may: >-
  mai, mayo, maggio, mei, maio, мая, май, 五月, 5月, مايو, května, květen, maj, μαΐου, μάιος, مه, toukokuuta,
  toukokuu, מאי, मई, május, 5월, maja, พฤษภาคม, mayıs, травня, травень, tháng 5
jun: >-
  juni, junio, juin, giugno, junho, июня, июнь, 六月, 6月, يونيو, června, červen, ιουνίου, ιούνιος, ژوئن,
  kesäkuuta, kesäkuu, יוני, जून, június, 6월, czerwca, czerwiec, iunie, มิถุนายน, haziran, червня, червень,
  tháng 6
jul: >-
  juli, julio, juillet, luglio, julho, июля, июль, 七月, 7月, يوليو, července, červenec, ιουλίου, ιούλιος, ژوئیه,
  heinäkuuta, heinäkuu, יולי, जुलाई, július, 7월, lipca, lipiec, iulie, กรกฎาคม, temmuz, липня, липень, tháng 7
aug: >-
  august, agosto, août, augustus, августа, август, 八月, 8月, أغسطس, srpna, srpen, αυγούστου, αύγουστος, اوت,
  elokuuta, elokuu, אוגוסט, अगस्त, augusztus, agustus, 8월, sierpnia, sierpień, augusti, สิงหาคม, ağustos,
  серпня, серпень, tháng 8
sep: >-
  september, septiembre, septembre, settembre, setembro, сентября, сентябрь, 九月, 9月, سبتمبر, září,
  σεπτεμβρίου, σεπτέμβριος, سپتامبر, syyskuuta, syyskuu, ספטמבר, सितंबर, szeptember, 9월, września, wrzesień,
  septembrie, กันยายน, eylül, вересня, вересень, tháng 9
oct: >-
  oktober, octubre, octobre, ottobre, outubro, октября, октябрь, 十月, 10月, أكتوبر, října, říjen, οκτωβρίου,
  οκτώβριος, اکتبر, lokakuuta, lokakuu, אוקטובר, अक्टूबर, október, 10월, października, październik, octombrie,
  ตุลาคม, ekim, жовтня, жовтень, tháng 10
nov: >-
  november, noviembre, novembre, novembro, ноября, ноябрь, 十一月, 11月, نوفمبر, listopadu, listopad, νοεμβρίου,
  νοέμβριος, نوامبر, marraskuuta, marraskuu, נובמבר, नवंबर, 11월, listopada, noiembrie, พฤศจิกายน, kasım,
  листопада, листопад, tháng 11
dec: >-
  dezember, diciembre, décembre, dicembre, december, dezembro, декабря, декабрь, 十二月, 12月, ديسمبر, prosince,
  prosinec, δεκεμβρίου, δεκέμβριος, دسامبر, joulukuuta, joulukuu, דצמבר, दिसंबर, desember, 12월, grudnia,
  grudzień, decembrie, ธันวาคม, aralık, грудня, грудень, tháng 12
mon: >-
  montag, lunes, lundi, lunedì, maandag, segunda, понедельник, 星期一, 月曜日, الاثنين, pondělí, mandag, δευτέρα,
  دوشنبه, maanantaina, maanantai, יום שני, सोमवार, hétfő, senin, 월요일, poniedziałek, luni, måndag, วันจันทร์,
  pazartesi, понеділок, thứ hai
tue: >-
  dienstag, martes, mardi, martedì, dinsdag, terça, вторник, 星期二, 火曜日, الثلاثاء, úterý, tirsdag, τρίτη,
  سه‌شنبه, tiistaina, tiistai, יום שלישי, मंगलवार, kedd, selasa, 화요일, wtorek, marți, tisdag, วันอังคาร, salı,
  вівторок, thứ ba
wed: >-
  mittwoch, miércoles, mercredi, mercoledì, woensdag, quarta, среда, 星期三, 水曜日, الأربعاء, středa, onsdag,
  τετάρτη, چهارشنبه, keskiviikkona, keskiviikko, יום רביעי, बुधवार, szerda, rabu, 수요일, środa, miercuri,
  วันพุธ, çarşamba, середа, thứ tư
thu: >-
  donnerstag, jueves, jeudi, giovedì, donderdag, quinta, четверг, 星期四, 木曜日, الخميس, čtvrtek, torsdag, πέμπτη,
  پنجشنبه, torstaina, torstai, יום חמישי, गुरुवार, csütörtök, kamis, 목요일, czwartek, joi, วันพฤหัสบดี,
  perşembe, четвер, thứ năm
fri: >-
  freitag, viernes, vendredi, venerdì, vrijdag, sexta, пятница, 星期五, 金曜日, الجمعة, pátek, fredag, παρασκευή,
  جمعه, perjantaina, perjantai, יום שישי, शुक्रवार, péntek, jumat, 금요일, piątek, vineri, วันศุกร์, cuma,
  пʼятниця, thứ sáu
sat: >-
  samstag, sábado, samedi, sabato, zaterdag, суббота, 星期六, 土曜日, السبت, sobota, lørdag, σάββατο, شنبه,
  lauantaina, lauantai, יום שבת, शनिवार, szombat, sabtu, 토요일, sâmbătă, lördag, วันเสาร์, cumartesi, субота,
  thứ bảy
sun: >-
  sonntag, domingo, dimanche, domenica, zondag, воскресенье, 星期日, 日曜日, الأحد, neděle, søndag, κυριακή, یکشنبه,
  sunnuntaina, sunnuntai, יום ראשון, रविवार, vasárnap, minggu, 일요일, niedziela, duminică, söndag, วันอาทิตย์,
  неділя, chủ nhật
