package dev.canter.env.robot;

import dev.canter.common.BadInputException;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimModel;
import java.util.List;

/**
 * A term's access to the robots of one shard. Request arrays and look up names in the term's {@code build} method; the
 * arrays are then updated in place. Requesting what the model or its backend lacks throws {@link BadInputException}.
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
     * Refuses the term that is being built, because it makes no sense on this model. With
     * {@code env.allow_unfit_terms=true} this only warns, and returns.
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

    /** The velocity of the {@linkplain SimModel#base base}, in its own frame. */
    RowArray baseLinearVelocity();

    /** The angular velocity of the base, in its own frame. */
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

    /** State for the term that is being built. It is saved with the run, and is all zeros when an episode begins. */
    RowArray memory(String name, int width);

    /** The positions at which the next episode starts. Each reset writes the defaults, and events then change them. */
    RowArray startPositions();

    /** Like {@link #startPositions}, for {@link Field#QVEL}. */
    RowArray startVelocities();

    /** Like {@link #startPositions}, for a physical constant. Each reset writes the model's values. */
    RowArray parameter(PhysicsParameter parameter);

    /** Factors on kp and then kd of each actuator, for terms that run a feedback loop. Each reset sets them to 1. */
    RowArray gainFactors();
}
