package dev.canter.backends.robot.terms;

import dev.canter.env.robot.Robot;

/** An event that has no effect on some models, such as one that scales a damping of 0. */
public interface EffectCheck {
    /**
     * Reports the event as unfit if it has no effect on the model's own values. Do not call this if another event may
     * change those values first.
     */
    void requireEffect(Robot robot);
}
