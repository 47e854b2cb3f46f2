package dev.canter.env.guard;

import dev.canter.config.Setting;
import dev.canter.env.EnvFactory;
import dev.canter.env.Shard;
import dev.canter.env.sim.PuckEngine;
import dev.canter.env.sim.PuckEnv;
import dev.canter.env.sim.SimBackend;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds pucks as a trainer would, with a setting for their model file. */
final class PuckFactory implements EnvFactory<PuckFactory.Parameters> {
    record Parameters(
            @Setting(value = "", doc = "A file.") String model,

            @Setting(value = "['a, b', '\"c\"']", doc = "Unused.")
            List<String> tags) {}

    final List<Parameters> built = new ArrayList<>();

    @Override
    public String name() {
        return "pucks";
    }

    @Override
    public Class<Parameters> parameterType() {
        return Parameters.class;
    }

    @Override
    public PuckEnv create(Parameters parameters, Shard shard) {
        built.add(parameters);
        var puck = new PuckEngine();
        if (!parameters.model.isEmpty()) puck.file = Optional.of(Path.of(parameters.model));
        return new PuckEnv(shard, SimBackend.of(puck, shard.rows(), 1));
    }
}
