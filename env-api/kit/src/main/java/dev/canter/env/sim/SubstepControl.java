package dev.canter.env.sim;

/** Chooses the controls anew before each substep, as a PD loop does. The views are fresh when it is called. */
@FunctionalInterface
public interface SubstepControl {
    /**
     * Fills {@code controls}, which holds those of the step on entry.
     *
     * @param wrenches zeros on entry: forces and then torques for this substep only, as [rows, bodies, 6] in the
     *     world's frame at centres of mass; empty without {@link Capability#FORCES}
     */
    void control(int substep, double[] controls, double[] wrenches);
}
