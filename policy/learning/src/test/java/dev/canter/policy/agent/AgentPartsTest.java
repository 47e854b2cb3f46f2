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
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.SampleLosses;
import dev.canter.policy.config.DevicePrecision;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.ppo.PpoObjective;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        public String description() {
            return name;
        }

        @Override
        public Policy place(NetworkPolicy policy) {
            return cpu.place(policy);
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

    private final ComputeBackend cpu = new CpuBackend();
    private final AgentSetup plain = AgentFixture.of(TestSpaces.GAUSSIAN).build().setup;
    private final AgentSetup withExtraHead = AgentFixture.of(TestSpaces.GAUSSIAN)
            .network(SampleLosses::withExtraHead)
            .build()
            .setup;

    @Test
    void aBackendRefusesByNameWhatItCannotRun() {
        var backend = new WithoutExtraHeads("small", cpu);

        assertThat(AgentParts.create(plain.withBackend(backend), plain.newStorage(), List.of())
                        .policy()
                        .spec())
                .isEqualTo(plain.network());
        assertThatThrownBy(() ->
                        AgentParts.create(withExtraHead.withBackend(backend), withExtraHead.newStorage(), List.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("device = small, but only the CPU can run the head position");
    }

    @Test
    void anUnknownBackendListsTheKnownOnes() {
        assertThatThrownBy(() -> new DeviceRequest("abacus:1", DevicePrecision.AUTO).open())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Known: cpu");
    }

    @ParameterizedTest
    @CsvSource({"cpu:0, AUTO, without a number", "cuda:one, AUTO, as in cuda:1", "cpu, TF32, set device_precision=auto"
    })
    void aDeviceThatCannotBeHadIsRefusedWithTheRemedy(String device, DevicePrecision precision, String remedy) {
        assertThatThrownBy(() -> new DeviceRequest(device, precision).open())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(remedy);
    }

    @Test
    void aLossOnAMissingHeadIsRefused() {
        List<Loss> losses = List.of(new SampleLosses.Regression("regression"));

        assertThatThrownBy(() -> AgentParts.create(plain.withBackend(cpu), plain.newStorage(), losses))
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
