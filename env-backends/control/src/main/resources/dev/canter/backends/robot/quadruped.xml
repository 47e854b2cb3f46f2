<!-- A robot dog of 11.5 kg, with three position servos in each leg. x points forward and z up. -->
<mujoco model="quadruped">
  <compiler angle="radian" inertiafromgeom="false"/>
  <option timestep="0.005" integrator="implicitfast" iterations="4" ls_iterations="8" tolerance="1e-6"/>

  <default>
    <joint axis="0 1 0" armature="0.01" damping="0.1"/>
    <position kp="30" kv="0.7" forcerange="-22 22"/>
    <!-- Only the feet and the trunk collide, and only with the floor. -->
    <geom contype="0" conaffinity="0" rgba="0.17 0.19 0.23 1"/>
    <default class="roll">
      <joint axis="1 0 0" range="-0.7 0.7"/>
    </default>
    <default class="hip">
      <joint range="-1 2.6"/>
    </default>
    <default class="knee">
      <joint range="-2.7 -0.5"/>
      <position forcerange="-30 30"/>
    </default>
    <default class="shell">
      <geom rgba="0.96 0.55 0.13 1"/>
    </default>
    <default class="light">
      <geom rgba="0.93 0.93 0.91 1"/>
    </default>
    <default class="motor">
      <geom type="cylinder" size="0.044 0.026" zaxis="0 1 0"/>
    </default>
    <default class="thigh">
      <geom type="capsule" size="0.022" fromto="0 0 -0.02 0 0 -0.185" rgba="0.93 0.93 0.91 1"/>
    </default>
    <default class="kneecap">
      <geom type="cylinder" size="0.024 0.023" zaxis="0 1 0" rgba="0.96 0.55 0.13 1"/>
    </default>
    <default class="shank">
      <geom type="capsule" size="0.012" fromto="0 0 0 0 0 -0.19"/>
    </default>
    <default class="foot">
      <geom type="sphere" size="0.022" contype="1" rgba="0.08 0.08 0.09 1"/>
    </default>
  </default>

  <worldbody>
    <geom name="floor" type="plane" size="0 0 1" conaffinity="1" rgba="0.8 0.82 0.85 1"/>

    <body name="trunk" pos="0 0 0.44">
      <freejoint name="root"/>
      <inertial pos="0.01 0 0" mass="5.5" diaginertia="0.018 0.07 0.08"/>
      <geom name="trunk" type="box" size="0.21 0.07 0.04" pos="0 0 -0.008" contype="1"/>
      <geom class="shell" type="capsule" size="0.052" fromto="-0.18 0.036 0.012 0.18 0.036 0.012"/>
      <geom class="shell" type="capsule" size="0.052" fromto="-0.18 -0.036 0.012 0.18 -0.036 0.012"/>
      <geom class="light" type="box" size="0.17 0.036 0.012" pos="0 0 0.054"/>
      <geom type="capsule" size="0.03" fromto="0.2 0 0.02 0.25 0 0.07"/>
      <geom class="light" type="ellipsoid" size="0.068 0.056 0.05" pos="0.275 0 0.095"/>
      <geom class="light" type="capsule" size="0.028" fromto="0.3 0 0.08 0.345 0 0.076"/>
      <geom type="sphere" size="0.014" pos="0.368 0 0.084"/>
      <geom type="sphere" size="0.011" pos="0.318 0.029 0.112"/>
      <geom type="sphere" size="0.011" pos="0.318 -0.029 0.112"/>
      <geom class="shell" type="ellipsoid" size="0.011 0.02 0.036" pos="0.25 0.036 0.148" euler="-0.3 -0.2 0"/>
      <geom class="shell" type="ellipsoid" size="0.011 0.02 0.036" pos="0.25 -0.036 0.148" euler="0.3 -0.2 0"/>
      <geom type="capsule" size="0.009" fromto="-0.22 0 0.03 -0.3 0 0.11"/>

      <body name="hip_fl" pos="0.18 0.055 -0.01">
        <inertial pos="0 0.02 0" mass="0.5" diaginertia="0.0005 0.0006 0.0005"/>
        <joint name="roll_fl" class="roll"/>
        <body name="thigh_fl" pos="0 0.06 0">
          <inertial pos="0 0 -0.04" mass="0.8" diaginertia="0.004 0.004 0.0008"/>
          <joint name="hip_fl" class="hip"/>
          <geom class="motor"/>
          <geom class="thigh"/>
          <body name="shank_fl" pos="0 0 -0.2">
            <inertial pos="0 0 -0.08" mass="0.16" diaginertia="0.0009 0.0009 0.00004"/>
            <joint name="knee_fl" class="knee"/>
            <geom class="kneecap"/>
            <geom class="shank"/>
            <body name="foot_fl" pos="0 0 -0.2">
              <inertial pos="0 0 0" mass="0.04" diaginertia="0.00001 0.00001 0.00001"/>
              <geom name="foot_fl" class="foot"/>
            </body>
          </body>
        </body>
      </body>

      <body name="hip_fr" pos="0.18 -0.055 -0.01">
        <inertial pos="0 -0.02 0" mass="0.5" diaginertia="0.0005 0.0006 0.0005"/>
        <joint name="roll_fr" class="roll"/>
        <body name="thigh_fr" pos="0 -0.06 0">
          <inertial pos="0 0 -0.04" mass="0.8" diaginertia="0.004 0.004 0.0008"/>
          <joint name="hip_fr" class="hip"/>
          <geom class="motor"/>
          <geom class="thigh"/>
          <body name="shank_fr" pos="0 0 -0.2">
            <inertial pos="0 0 -0.08" mass="0.16" diaginertia="0.0009 0.0009 0.00004"/>
            <joint name="knee_fr" class="knee"/>
            <geom class="kneecap"/>
            <geom class="shank"/>
            <body name="foot_fr" pos="0 0 -0.2">
              <inertial pos="0 0 0" mass="0.04" diaginertia="0.00001 0.00001 0.00001"/>
              <geom name="foot_fr" class="foot"/>
            </body>
          </body>
        </body>
      </body>

      <body name="hip_rl" pos="-0.18 0.055 -0.01">
        <inertial pos="0 0.02 0" mass="0.5" diaginertia="0.0005 0.0006 0.0005"/>
        <joint name="roll_rl" class="roll"/>
        <body name="thigh_rl" pos="0 0.06 0">
          <inertial pos="0 0 -0.04" mass="0.8" diaginertia="0.004 0.004 0.0008"/>
          <joint name="hip_rl" class="hip"/>
          <geom class="motor"/>
          <geom class="thigh"/>
          <body name="shank_rl" pos="0 0 -0.2">
            <inertial pos="0 0 -0.08" mass="0.16" diaginertia="0.0009 0.0009 0.00004"/>
            <joint name="knee_rl" class="knee"/>
            <geom class="kneecap"/>
            <geom class="shank"/>
            <body name="foot_rl" pos="0 0 -0.2">
              <inertial pos="0 0 0" mass="0.04" diaginertia="0.00001 0.00001 0.00001"/>
              <geom name="foot_rl" class="foot"/>
            </body>
          </body>
        </body>
      </body>

      <body name="hip_rr" pos="-0.18 -0.055 -0.01">
        <inertial pos="0 -0.02 0" mass="0.5" diaginertia="0.0005 0.0006 0.0005"/>
        <joint name="roll_rr" class="roll"/>
        <body name="thigh_rr" pos="0 -0.06 0">
          <inertial pos="0 0 -0.04" mass="0.8" diaginertia="0.004 0.004 0.0008"/>
          <joint name="hip_rr" class="hip"/>
          <geom class="motor"/>
          <geom class="thigh"/>
          <body name="shank_rr" pos="0 0 -0.2">
            <inertial pos="0 0 -0.08" mass="0.16" diaginertia="0.0009 0.0009 0.00004"/>
            <joint name="knee_rr" class="knee"/>
            <geom class="kneecap"/>
            <geom class="shank"/>
            <body name="foot_rr" pos="0 0 -0.2">
              <inertial pos="0 0 0" mass="0.04" diaginertia="0.00001 0.00001 0.00001"/>
              <geom name="foot_rr" class="foot"/>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>

  <actuator>
    <position name="roll_fl" joint="roll_fl" class="roll"/>
    <position name="hip_fl" joint="hip_fl" class="hip"/>
    <position name="knee_fl" joint="knee_fl" class="knee"/>
    <position name="roll_fr" joint="roll_fr" class="roll"/>
    <position name="hip_fr" joint="hip_fr" class="hip"/>
    <position name="knee_fr" joint="knee_fr" class="knee"/>
    <position name="roll_rl" joint="roll_rl" class="roll"/>
    <position name="hip_rl" joint="hip_rl" class="hip"/>
    <position name="knee_rl" joint="knee_rl" class="knee"/>
    <position name="roll_rr" joint="roll_rr" class="roll"/>
    <position name="hip_rr" joint="hip_rr" class="hip"/>
    <position name="knee_rr" joint="knee_rr" class="knee"/>
  </actuator>

  <keyframe>
    <key name="stand" qpos="0 0 0.325  1 0 0 0  0 0.75 -1.5  0 0.75 -1.5  0 0.75 -1.5  0 0.75 -1.5"/>
  </keyframe>
</mujoco>
