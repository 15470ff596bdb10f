bounds: [0, 0, 26, 28]
start: [12.5, 2.2, 1.57]
places:
  dry side:
    box: [1, 1, 25, 8]
  Court 1:
    box: [2, 4, 5, 7]
  Court 2:
    box: [8, 4, 11, 7]
  Court 3:
    box: [14, 4, 17, 7]
  gym:
    box: [20, 4, 23, 7]
    aliases: [weights room]
  pool:
    box: [2, 10, 5, 13]
  pool office:
    box: [8, 10, 11, 13]
  men's changing room:
    box: [14, 10, 17, 13]
  women's changing room:
    box: [20, 10, 23, 13]
  first aid room:
    box: [2, 16, 5, 19]
  sauna:
    box: [8, 16, 11, 19]
  track and field store:
    box: [14, 16, 17, 19]
  Blue:
    box: [20, 16, 23, 19]
  Yellow:
    box: [2, 22, 5, 25]
  A:
    box: [8, 22, 11, 25]
  entrance:
    box: [14, 22, 17, 25]
    aliases: [way in]
