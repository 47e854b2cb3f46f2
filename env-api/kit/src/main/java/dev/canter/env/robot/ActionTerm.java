package dev.canter.env.robot;

/** An entry of {@code env.actions}: turns some values of the action into controls. */
public interface ActionTerm {
    Drive build(Robot robot);

    /** Drives some actuators, and uses one value of the action for each. */
    interface Drive {
        int[] actuators();

        /** Returns the control of {@code actuators()[index]}, given that actuator's value of the action. */
        double control(int row, int index, double action);

        /** Whether {@link #control} is called again before each substep, as a feedback loop needs. */
        default boolean eachSubstep() {
            return false;
        }
    }
}
