# Every parameter that a user may want to change, at its default. Copy what you need into a file
# of your own, and launch with params:=FILE. `ros2 param describe` explains each, with its range.
/**/executor:
  ros__parameters:
    cmd_vel_topic: cmd_vel
    cmd_vel_type: auto
    pose_topic: ""
    scan_topic: scan
    map_topic: map
    map_frame: map
    base_frame: base_link
    use_scan: true
    control_period: 0.05
    pose_timeout: 0.4
    scan_timeout: 0.6
    link_timeout: 0.0
    patience: 30.0
    confirm: false
    confirm_timeout: 30.0
    translate_timeout: 15.0
    planning_time: 10.0
    laps: 0
    keep_rules: true

/**/robot_sim:
  ros__parameters:
    position_noise: 0.0
    heading_noise: 0.0
    wheel_noise: 0.0
    range_noise: 0.0
    seed: 0
