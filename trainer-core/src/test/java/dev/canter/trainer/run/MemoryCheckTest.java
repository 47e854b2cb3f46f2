package dev.canter.trainer.run;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.learning.LockstepStorage;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.trainer.config.Config;
import org.junit.jupiter.api.Test;

class MemoryCheckTest {
    private static final long HEAP = 1_000_000_000;

    private static void check(String... settings) {
        Config config = Configs.of(settings);
        EnvSpec task = EnvSpec.of(ObservationSpace.vector(1000), ActionSpace.discrete(2));
        new MemoryCheck(
                        new CpuBackend(),
                        config,
                        PolicyFactory.registry()
                                .get("policy.name", config.policy().name())
                                .describe(config.policy(), task),
                        LockstepStorage.slots(config.run().numEnvironments(), config.ppo()))
                .require(HEAP);
    }

    @Test
    void theDefaultsFit() {
        assertThatCode(() -> check("threads=2")).doesNotThrowAnyException();
    }

    @Test
    void aRolloutTooLargeIsRefusedWithItsSize() {
        assertThatThrownBy(() -> check("num_environments=1000", "rl.ppo.num_steps=998"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("heap of 1.0 GB", "4.1 GB for the rollout", "num_environments = 1000", "-Xmx");
    }

    @Test
    void aNetworkTooLargeIsRefusedWithItsSize() {
        assertThatThrownBy(() -> check("policy.hidden=[20000, 20000]"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("GB for the network (policy.hidden = [20000, 20000])");
    }
}
