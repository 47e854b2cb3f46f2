package dev.canter.env.sim;

import dev.canter.common.validation.Problems;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What a backend supports. The constructor refuses a feature that lacks another that it depends on.
 *
 * @param fields the fields that can be viewed
 * @param parameters the parameters that a reset can change
 */
public record Capabilities(Set<Capability> features, Set<Field> fields, Set<PhysicsParameter> parameters) {
    public Capabilities {
        features = Set.copyOf(features);
        fields = Set.copyOf(fields);
        parameters = Set.copyOf(parameters);
        boolean resets = features.contains(Capability.SELECTED_RESET);
        boolean steps = features.contains(Capability.STEPPING);
        var problems = new Problems();
        if (features.contains(Capability.STATE_VIEWS) == fields.isEmpty()) {
            problems.add("STATE_VIEWS and at least one field must be declared together");
        }
        if (features.contains(Capability.RANDOMIZATION) == parameters.isEmpty()) {
            problems.add("RANDOMIZATION and at least one parameter must be declared together");
        }
        for (Capability feature : Capability.values()) {
            if (!features.contains(feature)) continue;
            String lacks = switch (feature) {
                case SELECTED_RESET ->
                    fields.containsAll(Set.of(Field.QPOS, Field.QVEL)) ? "" : "the fields QPOS and QVEL";
                case RANDOMIZATION, TRACKED_BODIES, KICKS, MOCAP, SNAPSHOTS -> resets ? "" : "SELECTED_RESET";
                case FORCES, SUBSTEP_CONTROL, COMPLETION_TOKENS -> steps ? "" : "STEPPING";
                case STEPPING, STATE_VIEWS, DRAWING, SAVED_STATE -> "";
            };
            if (!lacks.isEmpty()) problems.add(feature + " is declared, but it needs " + lacks + " too");
        }
        problems.throwIfAny();
    }

    public boolean has(Capability feature) {
        return features.contains(feature);
    }

    /** A copy with one more feature. */
    public Capabilities with(Capability feature) {
        Set<Capability> more = EnumSet.of(feature);
        more.addAll(features);
        return new Capabilities(more, fields, parameters);
    }

    /** Throws if an engine with this model cannot provide these capabilities. */
    void requireFit(String engine, SimModel model) {
        var problems = new Problems();
        if (has(Capability.COMPLETION_TOKENS)) {
            problems.add("the " + engine + " engine declares COMPLETION_TOKENS; use SimBackend.asynchronous instead");
        }
        for (PhysicsParameter parameter : parameters) {
            List<Double> defaults = model.defaults().get(parameter);
            if (defaults != null && defaults.size() == parameter.width(model)) continue;
            problems.add("the " + engine + " engine declares " + parameter + ", so its model needs "
                    + parameter.width(model) + " defaults for it");
        }
        SimModel.Rest rest = model.rest();
        int mocap = Field.MOCAP.width(model);
        problems.require(rest.qpos().size() == model.nq(), "the pose of rest", rest.qpos(), model.nq() + " values")
                .require(rest.mocap().size() == mocap, "the mocap poses of rest", rest.mocap(), mocap + " values")
                .throwIfAny();
    }
}
