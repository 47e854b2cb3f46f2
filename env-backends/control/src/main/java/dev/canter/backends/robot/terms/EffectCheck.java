package dev.canter.backends.robot.terms;

import dev.canter.env.robot.Robot;

/** An event that some values of a model's constants leave without effect, as a factor on a damping of 0. */
public interface EffectCheck {
    /** Refuses such a model. It goes by the model's own values, so it does not hold if another event changes them. */
    void requireEffect(Robot robot);
}
