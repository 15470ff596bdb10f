bounds: [0, 0, 36, 20]
start: [3, 10, 0]
places:
  open plan: {box: [0, 7, 28, 13], aliases: [bullpen]}
  Desk 4: {box: [8, 7.5, 10, 9]}
  Desk 14: {box: [14, 7.5, 16, 9]}
  printer: {box: [24, 11, 26, 13], aliases: [copier]}
  kitchenette: {box: [1, 1, 5, 5], aliases: [break area]}
  server room: {box: [7, 1, 11, 5]}
  research and development: {box: [13, 1, 19, 5], aliases: [R&D]}
  mail room: {box: [21, 1, 25, 5], aliases: [post room]}
  São Paulo room: {box: [1, 15, 6, 19]}
  small meeting room: {box: [8, 15, 12, 19]}
  large meeting room: {box: [14, 15, 21, 19], aliases: [boardroom]}
  Priya's office: {box: [23, 15, 27, 19]}
  3rd floor landing: {box: [31, 8, 35, 12]}
  one stop IT: {box: [30, 1, 35, 5], aliases: [help desk]}
