package dev.canter.env.robot;

import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimModel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Facts about a model that terms need, and that its {@link SimModel} lacks.
 *
 * @param parents for each body, the body that it is attached to; 0 is the world
 * @param collisions empty if the backend has no contacts
 * @param defaultVelocities with {@code defaultControls}, the values of {@code env.keyframe}
 * @param ignoredParameters the parameters that have no effect, as the model's flags switch them off
 * @param emptySensors the numbers of the sensors whose values the backend never computes
 */
public record Mechanics(
        List<Integer> parents,
        List<Actuation> actuators,
        Optional<Collisions> collisions,
        List<Double> defaultVelocities,
        List<Double> defaultControls,
        Set<PhysicsParameter> ignoredParameters,
        Set<Integer> emptySensors) {
    /** The joints between the world and a body, including its own, starting at the world. Empty if it is fixed. */
    public List<SimModel.Joint> jointsCarrying(SimModel model, int body) {
        Set<Integer> chain = new HashSet<>();
        for (int link = body; link > 0; link = parents.get(link)) chain.add(link);
        return model.joints().stream()
                .filter(joint -> chain.contains(joint.body()))
                .toList();
    }
}
