bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  public area:
    box: [1, 1, 25, 8]
  Room 101:
    box: [2, 4, 5, 7]
  Room 110:
    box: [8, 4, 11, 7]
  one stop shop:
    box: [14, 4, 17, 7]
    aliases: [enquiries]
  births and deaths:
    box: [20, 4, 23, 7]
    aliases: [registry]
  council chamber:
    box: [2, 10, 5, 13]
  chamber gallery:
    box: [8, 10, 11, 13]
  mayor's parlour:
    box: [14, 10, 17, 13]
  clerk's office:
    box: [20, 10, 23, 13]
  planning:
    box: [2, 16, 5, 19]
  archive:
    box: [8, 16, 11, 19]
    aliases: [records room]
  Salle d'Honneur:
    box: [14, 16, 17, 19]
  first floor landing:
    box: [20, 16, 23, 19]
  2nd committee room:
    box: [2, 22, 5, 25]
  atrium:
    box: [8, 22, 11, 25]
  lost property:
    box: [14, 22, 17, 25]
