package dev.canter.policy.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.SampleLosses;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.ppo.PpoObjective;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgentPartsTest {
    /** The CPU backend, except that it has no extra heads. */
    private record WithoutExtraHeads(String name, ComputeBackend cpu) implements ComputeBackend {
        @Override
        public List<String> unsupportedParts(NetworkSpec network, List<Loss> losses) {
            return network.towers().stream()
                    .flatMap(tower -> tower.extraHeads().keySet().stream())
                    .map(head -> "the head " + head)
                    .toList();
        }

        @Override
        public Policy newPolicy(NetworkSpec network, long seed) {
            return cpu.newPolicy(network, seed);
        }

        @Override
        public GradientEngine newEngine(
                Policy policy, Experience experience, EngineConfig config, ParallelFor pool, Collective ranks) {
            return cpu.newEngine(policy, experience, config, pool, ranks);
        }

        @Override
        public double heapBytes(NetworkSpec network, EngineConfig config, int threads) {
            return cpu.heapBytes(network, config, threads);
        }
    }

    private final ComputeBackend cpu = ComputeBackend.named(CpuBackend.NAME);
    private final AgentSetup plain = AgentFixture.of(TestSpaces.GAUSSIAN).build().setup;
    private final AgentSetup withExtraHead = AgentFixture.of(TestSpaces.GAUSSIAN)
            .network(SampleLosses::withExtraHead)
            .build()
            .setup;

    @Test
    void aBackendRefusesByNameWhatItCannotRun() {
        var backend = new WithoutExtraHeads("small", cpu);

        assertThat(AgentParts.create(backend, plain, plain.newStorage(), List.of())
                        .policy()
                        .spec())
                .isEqualTo(plain.network());
        assertThatThrownBy(() -> AgentParts.create(backend, withExtraHead, withExtraHead.newStorage(), List.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the compute backend small cannot run the head position");
    }

    @Test
    void anUnknownBackendListsTheKnownOnes() {
        assertThatThrownBy(() -> ComputeBackend.named("abacus"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Known: cpu");
    }

    @Test
    void aLossOnAMissingHeadIsRefused() {
        List<Loss> losses = List.of(new SampleLosses.Regression("regression"));

        assertThatThrownBy(() -> AgentParts.create(cpu, plain, plain.newStorage(), losses))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("regression", "[position]", "[action, value]");
    }

    @Test
    void theFootprintCountsEachColumnOnceAndTheBuffersOfAWholeMinibatch() {
        AgentParts.Footprint base = footprint();

        assertThat(footprint(new SampleLosses.Regression("a"), new SampleLosses.Regression("b")))
                .as("1,000 slots of 2 floats")
                .isEqualTo(new AgentParts.Footprint(base.storage() + 8_000, base.network()));
        assertThat(footprint(new SampleLosses.Smoothness("smooth")))
                .as("outputs and gradients for 500 samples, padded to 16 floats")
                .isEqualTo(new AgentParts.Footprint(base.storage(), base.network() + 64_000));
    }

    private AgentParts.Footprint footprint(Loss... losses) {
        var objective = PpoObjective.of(withExtraHead.ppo(), List.of(losses));
        return AgentParts.footprint(cpu, withExtraHead.network(), objective, 1000, 1);
    }
}
