# A robot dog that trots at a commanded velocity, under pushes and with random physics. Needs MuJoCo.
num_environments: 256
total_num_steps: 3e6
env:
  id: robot
  model: builtin:quadruped
  keyframe: stand
  ctrl_dt: 0.02
  max_episode_seconds: 20
  stagger_starts: true
  actions:
    joint_position: {scale: 0.3}
  commands:
    velocity: {x: [-1, 1], y: [-0.5, 0.5], yaw: [-1, 1], interval: [4, 8]}
  observations:
    obs:
      base_linear_velocity: {noise: 0.1}
      base_angular_velocity: {noise: 0.2}
      projected_gravity: {noise: 0.05}
      command:
      joint_position: {noise: 0.01}
      joint_velocity: {noise: 1}
      last_action:
      clock: {frequency: 2.5}
    critic:
      base_linear_velocity:
      base_angular_velocity:
      height: {bodies: [trunk, foot_*]}
      contact: {bodies: [foot_*]}
      mass:
      friction: {geoms: [floor]}
  rewards:
    track_linear_velocity: {weight: 2.5, std: 0.5}
    track_angular_velocity: {weight: 1.2, std: 0.5}
    # A trot: diagonal feet swing together.
    gait_contact: {weight: 1, feet: [foot_*], phases: [0, 0.5, 0.5, 0], frequency: 2.5}
    gait_height: {weight: 1.5, feet: [foot_*], phases: [0, 0.5, 0.5, 0], frequency: 2.5, ground: 0.02, lift: 0.07}
    foot_slip: {weight: -0.1, feet: [foot_*]}
    height_error: {weight: -50, target: 0.31}
    tilt: {weight: -5}
    tilt_velocity: {weight: -0.05}
    vertical_velocity: {weight: -1}
    splay: {term: joint_deviation, weight: -1, joints: [roll_*]}
    torque: {weight: -2e-4}
    action_rate: {weight: -0.03}
    termination: {weight: -200}
  terminations:
    tilt: {angle: 1}
    height: {min: 0.18}
  events:
    mass: {add: [-1, 2]}
    center_of_mass: {x: [-0.03, 0.03], y: [-0.02, 0.02]}
    friction: {scale: [0.5, 1.25]}
    gains: {kp: [0.85, 1.15], kd: [0.85, 1.15]}
    start_pose: {z: [0, 0.03], yaw: [-3.14, 3.14]}
    start_joints: {position: [-0.1, 0.1]}
    kick: {x: [-0.5, 0.5], y: [-0.5, 0.5], yaw: [-0.5, 0.5], interval: [5, 10]}
    push: {x: [-25, 25], y: [-25, 25], seconds: 0.2, interval: [5, 10]}
  metrics:
    linear_velocity_error:
    angular_velocity_error:
    swing_time: {feet: [foot_*]}
    swing_height: {feet: [foot_*], ground: 0.022}
policy:
  hidden: [128, 128]
  activation: elu
  actor_inputs: [obs]
  critic_inputs: [obs, critic]
  log_std_init: -0.7
rl:
  ppo:
    num_steps: 24
    ppo_epoch: 4
    num_mini_batch: 6
    lr: 7e-4
    use_linear_lr_decay: true
    max_grad_norm: 1
    gamma: 0.98
    entropy_coef: 0.004
    reward_window_size: 20
