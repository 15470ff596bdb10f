bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  shop floor:
    box: [1, 1, 25, 8]
  fruit and veg:
    box: [2, 4, 5, 7]
    aliases: [produce]
  bakery:
    box: [8, 4, 11, 7]
  Aisle 7:
    box: [14, 4, 17, 7]
  Aisle 17:
    box: [20, 4, 23, 7]
  frozen:
    box: [2, 10, 5, 13]
    aliases: [freezers]
  deli:
    box: [8, 10, 11, 13]
  beers, wines and spirits:
    box: [14, 10, 17, 13]
    aliases: [booze aisle]
  Till 1:
    box: [20, 10, 23, 13]
  Till 2:
    box: [2, 16, 5, 19]
  customer service:
    box: [8, 16, 11, 19]
    aliases: [help desk]
  stockroom:
    box: [14, 16, 17, 19]
    aliases: [back room]
  pâtisserie:
    box: [20, 16, 23, 19]
  manager's office:
    box: [2, 22, 5, 25]
  trolley park:
    box: [8, 22, 11, 25]
  bus stop:
    box: [14, 22, 17, 25]
