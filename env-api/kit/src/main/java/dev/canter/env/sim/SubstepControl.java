package dev.canter.env.sim;

/** Computes new controls before each substep, as a PD loop does. It may read views, but not call the backend. */
@FunctionalInterface
public interface SubstepControl {
    /**
     * Overwrites {@code controls}, which on entry holds the controls that were passed to the step.
     *
     * @param wrenches zeros on entry: forces and then torques for this substep only, as [rows, bodies, 6] in the
     *     world's frame at centres of mass; empty without {@link Capability#FORCES}
     */
    void control(int substep, double[] controls, double[] wrenches);
}
