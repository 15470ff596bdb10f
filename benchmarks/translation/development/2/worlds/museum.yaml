bounds: [0, 0, 42, 24]
start: [4, 12, 0]
places:
  old wing: {box: [0, 0, 21, 24]}
  foyer: {box: [1, 1, 5, 7], aliases: [lobby]}
  cloakroom: {box: [8, 1, 12, 7], aliases: [coat check]}
  gift shop: {box: [15, 1, 19, 7]}
  Gallery 1: {box: [1, 17, 5, 23]}
  Gallery 2: {box: [8, 17, 12, 23]}
  Gallery 12: {box: [15, 17, 19, 23]}
  arms and armour: {box: [23, 1, 27, 7]}
  First Editions: {box: [29, 1, 33, 7], aliases: [rare books]}
  Café Lumière: {box: [36, 1, 41, 7], aliases: [cafe]}
  curator's office: {box: [23, 17, 27, 23]}
  sculpture court: {box: [29, 16, 41, 23]}
  fountain: {box: [34, 18, 36, 20]}
  vault: {box: [38, 10, 41, 14], aliases: [strongroom]}
  tour stop: {box: [24, 11, 26, 13]}
