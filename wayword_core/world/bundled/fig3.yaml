# The scene of Fig. 3 in Sharma et al. The paper gives no coordinates: these are laid out so that
# its commands have the same choices, of order in (a) and of side in (c).
bounds: [0, 0, 10, 10]
start: [5, 1, 1.5708]
places:
  green room: {box: [0.5, 3.5, 2.5, 5.5]}
  blue room: {box: [7.5, 3.5, 9.5, 5.5]}
  yellow room: {box: [4, 7.5, 6, 9.5]}
  landmark 1: {circle: [5, 4.8, 0.8], aliases: [red landmark]}
