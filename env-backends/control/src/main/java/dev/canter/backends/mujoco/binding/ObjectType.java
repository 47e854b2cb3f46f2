package dev.canter.backends.mujoco.binding;

/** The values of {@code mjtObj} that Canter uses. */
public enum ObjectType {
    BODY(1),
    JOINT(3),
    GEOM(5),
    SITE(6),
    ACTUATOR(19),
    SENSOR(20),
    KEYFRAME(24);

    final int code;

    ObjectType(int code) {
        this.code = code;
    }
}
