cmake_minimum_required(VERSION 3.16)
project(wayword)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(nav_msgs REQUIRED)
find_package(rosidl_default_generators REQUIRED)

file(GLOB interfaces RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES nav_msgs)

function(install_executable name module destination)
  configure_file(scripts/executable.py.in "${PROJECT_BINARY_DIR}/executables/${name}" @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/executables/${name}" DESTINATION ${destination})
endfunction()

# The generated `wayword` module has already put this folder on the workspace's PYTHONPATH.
ament_get_python_install_dir(python_install_dir)
file(GLOB markers RELATIVE "${PROJECT_SOURCE_DIR}" *_node/__init__.py *_sim/__init__.py wayword_*/__init__.py)
foreach(marker ${markers})
  get_filename_component(folder ${marker} DIRECTORY)
  install(DIRECTORY ${folder} DESTINATION ${python_install_dir} PATTERN "__pycache__" EXCLUDE)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}/node.py")
    install_executable(${folder} ${folder}.node lib/${PROJECT_NAME})
  endif()
endforeach()
install_executable(gridworld_sim.agents gridworld_sim.agents.node lib/${PROJECT_NAME})
install_executable(rviz viz_node.rviz lib/${PROJECT_NAME})
install_executable(wayword wayword_app.cli.main bin)
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN "__pycache__" EXCLUDE)

ament_export_dependencies(nav_msgs rosidl_default_runtime)
ament_package()
