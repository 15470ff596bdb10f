bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  pick zone:
    box: [1, 1, 25, 8]
  Aisle 1:
    box: [2, 4, 5, 7]
  Aisle 2:
    box: [8, 4, 11, 7]
  Aisle 12:
    box: [14, 4, 17, 7]
  packing:
    box: [20, 4, 23, 7]
  Bay A:
    box: [2, 10, 5, 13]
  Bay B:
    box: [8, 10, 11, 13]
  Bay C:
    box: [14, 10, 17, 13]
  goods in:
    box: [20, 10, 23, 13]
    aliases: [receiving]
  returns:
    box: [2, 16, 5, 19]
  cold store:
    box: [8, 16, 11, 19]
    aliases: [chiller]
  truck stop:
    box: [14, 16, 17, 19]
  Red:
    box: [20, 16, 23, 19]
  Green:
    box: [2, 22, 5, 25]
  first aid point:
    box: [8, 22, 11, 25]
  battery room:
    box: [14, 22, 17, 25]
