package dev.canter.env.robot;

import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimModel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What terms need to know of a model beyond its {@link SimModel}.
 *
 * @param parents for each body, the one that it is attached to; 0 is the world
 * @param collisions empty if the backend has no contacts
 * @param defaultVelocities with {@code defaultControls}, those of {@code env.keyframe}
 * @param ignoredParameters those that the model's flags switch off
 * @param emptySensors the numbers of the sensors that nothing fills in
 */
public record Mechanics(
        List<Integer> parents,
        List<Actuation> actuators,
        Optional<Collisions> collisions,
        List<Double> defaultVelocities,
        List<Double> defaultControls,
        Set<PhysicsParameter> ignoredParameters,
        Set<Integer> emptySensors) {
    /** The joints between the world and a body, its own included, from the world on. None if the body is fixed. */
    public List<SimModel.Joint> jointsCarrying(SimModel model, int body) {
        Set<Integer> chain = new HashSet<>();
        for (int link = body; link > 0; link = parents.get(link)) chain.add(link);
        return model.joints().stream()
                .filter(joint -> chain.contains(joint.body()))
                .toList();
    }
}
