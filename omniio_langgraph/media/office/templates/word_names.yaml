# What a template may call each style, best first. Word stores its own names in English, but other programs may not.
styles:
  Normal: normal, standard, body text, text body, textkörper, fließtext, corps de texte, texto independiente, corpo testo, standaard, 正文, 標準
  Title: title, titel, titre, título, titolo, заголовок, 标题, 表題
  Subtitle: subtitle, untertitel, sous-titre, subtítulo, sottotitolo, ondertitel, подзаголовок, 副标题, 副題
  Heading 1: heading 1, überschrift 1, titre 1, título 1, titolo 1, kop 1, заголовок 1, 标题 1, 見出し 1
  Heading 2: heading 2, überschrift 2, titre 2, título 2, titolo 2, kop 2, заголовок 2, 标题 2, 見出し 2
  List Bullet: list bullet, bullet, bullets, aufzählungszeichen, liste à puces, lista con viñetas, punto elenco, 箇条書き
  List Number: list number, listennummer, liste à numéros, lista con números, numero elenco, 段落番号
  Quote: quote, quotations, block quotation, zitat, citation, cita, citazione, citação, citaat, цитата, 引用, block text, intense quote
  Caption: caption, beschriftung, légende, descripción, didascalia, legenda, bijschrift, 题注, 図表番号
  Table Text: table text, table contents, table body, tabellentext, tabelleninhalt
  Table Heading: table heading, table header, tabellenkopf, tabellenüberschrift
  Table Title: table title, table caption
  Hyperlink: hyperlink, internet link, lien hypertexte, hipervínculo
  Code: code, html code, source text, verbatim char
  Data: data table
# For estimating pages: a bundled font, and the fonts whose letters are about as wide. Any other is taken for Arial.
widths:
  Source Sans 3: Calibri|Carlito|Times|Liberation Serif|Garamond|Gill Sans|Candara|Corbel|Narrow
  Open Sans: Open Sans|Noto|Century Gothic|Bookman
  Poppins: Verdana|Montserrat|Poppins|DejaVu|Courier
