"""One description of the scene, drawn as RViz markers or as a picture."""
