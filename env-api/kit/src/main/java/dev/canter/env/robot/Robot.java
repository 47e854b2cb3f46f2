package dev.canter.env.robot;

import dev.canter.common.BadInputException;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimModel;
import java.util.List;

/**
 * What terms see of a shard. Ask for arrays and look names up while building: the arrays stay live. Whatever the model
 * or its backend lacks is refused with a {@link BadInputException}.
 */
public interface Robot {
    SimBackend backend();

    default SimModel model() {
        return backend().model();
    }

    Mechanics mechanics();

    /** Finds the model's parts by name or pattern. */
    default Parts parts() {
        return new Parts(model());
    }

    /**
     * Refuses the term that is being built, as one that means nothing on this model. With
     * {@code env.allow_unfit_terms=true} this only warns, and the term goes on.
     */
    void reportUnfit(String problem);

    /** The seconds of one step. */
    double dt();

    /** The seconds since a row's episode began. */
    double seconds(int row);

    /** Whether a termination, other than a time-out, ends the row's episode in this step. */
    boolean failed(int row);

    /** The positions of {@code env.keyframe}, as {@link Field#QPOS}. */
    List<Double> defaultPositions();

    RowArray view(Field field);

    /** Three values for each body, in the world's frame. */
    RowArray bodyPositions();

    /** Four values for each body. */
    RowArray bodyQuaternions();

    /** Three values for each body, in the world's frame. */
    RowArray bodyVelocities();

    /** Of the {@linkplain SimModel#base base}, in its own frame. */
    RowArray baseLinearVelocity();

    /** Of the base, in its own frame. */
    RowArray baseAngularVelocity();

    /** The world's -z, in the base's frame. */
    RowArray projectedGravity();

    /** For each body, the seconds since it last touched something; 0 while it does. */
    RowArray airTime();

    /** For each body, 1 if it touched something in any substep of this step, and else 0. */
    RowArray touchedInStep();

    /** Each actuator's own length, which is its gear times the position of what it drives. */
    RowArray actuatorLengths();

    /** The rates at which those lengths change. */
    RowArray actuatorVelocities();

    /** Whether an action drives this actuator through a loop that runs in each substep. */
    boolean hasFeedbackLoop(int actuator);

    /** The actions of this step, and zeros after a reset. */
    RowArray actions();

    RowArray previousActions();

    /** The values of an entry of {@code env.commands}. */
    RowArray command(String name);

    /** Memory of the term that is being built. It is saved with the run, and is all zeros when an episode begins. */
    RowArray memory(String name, int width);

    /** Where the episode starts. Each reset fills in the default positions, and then events change them. */
    RowArray startPositions();

    /** The same for {@link Field#QVEL}, from the default velocities. */
    RowArray startVelocities();

    /** The same for a physical constant, from the model's values. */
    RowArray parameter(PhysicsParameter parameter);

    /** The same for factors on the gains of loops that terms run, from ones: of kp and then kd for each actuator. */
    RowArray gainFactors();
}
