# This site is invented and its commands are model-labelled.
bounds: [-20, -15, 24, 18]
start: [-17, -12, 0]
places:
  yard: {box: [-19, -14, -4, -5]}
  trolley bay: {box: [-9, -9, -5, -6]}
  tills: {box: [-1, -14, 4, -10], aliases: [checkout]}
  tea room: {box: [7, -14, 13, -9]}
  bus stop: {box: [18, -14, 22, -11]}
  north greenhouse: {box: [-19, 10, -12, 16]}
  south greenhouse: {box: [-19, -1, -12, 5]}
  roses: {box: [-9, -1, -4, 5], aliases: [rose beds]}
  seeds and bulbs: {box: [-1, -1, 4, 5]}
  pond: {box: [7, -1, 12, 5]}
  pond supplies: {box: [15, -1, 21, 5]}
  potting shed: {box: [-9, 10, -4, 16]}
  compost heap: {box: [-1, 10, 4, 16], aliases: [compost]}
  Santa's Grotto: {box: [7, 10, 12, 16], aliases: [grotto]}
  goods in: {box: [15, 10, 22, 16], aliases: [loading bay]}
