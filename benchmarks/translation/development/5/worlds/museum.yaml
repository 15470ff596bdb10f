# This site is invented and its commands are model-labelled.
bounds: [0, 0, 48, 34]
start: [4, 4, 1.57]
places:
  great hall: {box: [1, 1, 18, 10], aliases: [atrium]}
  information desk: {box: [13, 6, 17, 9], aliases: [info desk]}
  cloakroom: {box: [21, 1, 25, 6], aliases: [coat check]}
  gift shop: {box: [28, 1, 34, 6], aliases: [shop]}
  café: {box: [37, 1, 44, 6]}
  Gallery 1: {box: [1, 14, 7, 20]}
  Gallery 2: {box: [10, 14, 16, 20]}
  Gallery 3: {box: [19, 14, 25, 20]}
  Arms and Armour: {box: [28, 14, 34, 20]}
  First Peoples: {box: [37, 14, 44, 20]}
  Egyptian room: {box: [1, 25, 7, 32]}
  dinosaur hall: {box: [10, 25, 17, 32], aliases: [dinosaurs]}
  conservation lab: {box: [20, 25, 25, 32]}
  curator's office: {box: [28, 25, 32, 32]}
  vault: {box: [35, 25, 39, 32]}
  charging dock: {box: [43, 28, 46, 31], aliases: [charger]}
