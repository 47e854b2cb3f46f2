package dev.canter.env.robot;

/** An entry of {@code env.actions}: turns some values of the action into controls. */
public interface ActionTerm {
    Drive build(Robot robot);

    /** Takes one value of the action for each of its actuators. */
    interface Drive {
        int[] actuators();

        /** The control of its actuator number {@code index}, for that one's value of the action. */
        double control(int row, int index, double action);

        /** Whether {@link #control} is asked again before each substep, as a feedback loop needs. */
        default boolean eachSubstep() {
            return false;
        }
    }
}
