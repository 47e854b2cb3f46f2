num_environments: 2
num_updates: 2
threads: 1
env:
  id: robot
  model: model.xml
  max_episode_seconds: 2
  actions:
    joint_velocity: {actuators: [a, c]}
    joint_position: {actuators: [b, d]}
  observations:
    obs:
      joint_position:
      contact: {bodies: [tip]}
  rewards:
    joint_velocity: {weight: -0.1}
    joint_limits: {weight: -1}
  events:
    gains: {kp: [0.8, 1.2], kd: [0.8, 1.2]}
    armature: {joints: [a], scale: [0.5, 2]}
