<mujoco><option timestep="0.005"/><worldbody><geom name="floor" type="plane" size="2 2 .1"/>
<body name="upper" pos="0 0 1"><joint name="a" axis="0 1 0" damping="0.1"/><geom type="capsule" fromto="0 0 0 .3 0 0" size=".02"/>
<body name="lower" pos=".3 0 0"><joint name="b" axis="0 1 0" damping="0.1" armature="0.05"/><geom type="capsule" fromto="0 0 0 .3 0 0" size=".02"/>
<body name="wrist" pos=".3 0 0"><joint name="c" axis="0 1 0" armature="0.05"/><geom type="capsule" fromto="0 0 0 .1 0 0" size=".02"/>
<body name="finger" pos=".1 0 0"><joint name="d" axis="0 1 0" armature="0.05"/><geom type="capsule" fromto="0 0 0 .1 0 0" size=".02"/><body name="tip" pos=".1 0 0"/></body></body></body></body></worldbody>
<actuator><motor name="a" joint="a" gear="3"/><intvelocity name="b" joint="b" kp="20" gear="2" actrange="-2 2"/><velocity name="c" joint="c" kv="2"/><position name="d" joint="d" kp="5" kv="0.2"/></actuator></mujoco>
