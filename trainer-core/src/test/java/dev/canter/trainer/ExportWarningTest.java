package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.space.EnvSpec;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.LayerType;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.policy.spec.TowerSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportWarningTest {
    /** A layer that does not say how it is exported. */
    public record Opaque() implements LayerSpec {
        @Override
        public Shape output(Shape input) {
            return input;
        }

        @Override
        public Layer create(LayerContext context) {
            return Sequential.of().create(context);
        }
    }

    /** Registers the layer, and a policy that has it. */
    public static final class OpaquePolicy implements LayerType, PolicyFactory {
        @Override
        public String name() {
            return "opaque";
        }

        @Override
        public Class<? extends LayerSpec> specType() {
            return Opaque.class;
        }

        @Override
        public NetworkSpec describe(PolicyConfig config, EnvSpec environment) {
            NetworkSpec usual =
                    PolicyFactory.registry().find("actor_critic").orElseThrow().describe(config, environment);
            List<TowerSpec> towers = usual.towers().stream()
                    .map(tower -> new TowerSpec(
                            tower.inputs(),
                            Sequential.of(tower.body(), new Opaque()),
                            tower.memory(),
                            tower.actionHead(),
                            tower.valueHead()))
                    .toList();
            return new NetworkSpec(environment, towers, usual.gaussian());
        }
    }

    @Test
    void trainingSaysAtItsStartWhatCannotBeExported(@TempDir Path folder) throws IOException {
        TinyRuns.walk(folder.resolve("own"))
                .updates(1)
                .set("policy.name", "opaque")
                .run();
        TinyRuns.walk(folder.resolve("usual")).updates(1).run();

        assertThat(TinyRuns.log(folder.resolve("own")))
                .containsSubsequence("cannot be exported", "Opaque", "Exportable");
        assertThat(TinyRuns.log(folder.resolve("usual"))).doesNotContain("cannot be exported");
    }
}
