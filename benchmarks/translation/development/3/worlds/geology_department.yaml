bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  teaching wing:
    box: [1, 1, 25, 8]
  Lab 1:
    box: [2, 4, 5, 7]
  Lab 2:
    box: [8, 4, 11, 7]
  first year office:
    box: [14, 4, 17, 7]
  seminar room:
    box: [20, 4, 23, 7]
  library:
    box: [2, 10, 5, 13]
  library annex:
    box: [8, 10, 11, 13]
  Prof. Quillby's office:
    box: [14, 10, 17, 13]
  Café Géode:
    box: [20, 10, 23, 13]
    aliases: [coffee shop]
  rock store:
    box: [2, 16, 5, 19]
  post room:
    box: [8, 16, 11, 19]
    aliases: [mail room]
  print and copy room:
    box: [14, 16, 17, 19]
  foyer:
    box: [20, 16, 23, 19]
    aliases: [lobby]
  stairwell:
    box: [2, 22, 5, 25]
  dock:
    box: [8, 22, 11, 25]
    aliases: [charger]
