package dev.canter.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ConstructionTest {
    private static final Shard THREE = new Shard(5, 3, new EnvOptions(1));

    private final List<ScriptedEnv> built = new ArrayList<>();

    @Test
    void aSharedInstanceIsRefused() {
        ScriptedEnv shared = new ScriptedEnv();

        assertThatThrownBy(() -> VectorEnv.of(() -> shared, THREE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("every row needs its own");
        assertThat(shared.closes).isOne();
    }

    @Test
    void differingSpecsAreRefused() {
        assertThatThrownBy(() -> ScriptedEnv.vector(THREE, it -> {
                    it.spec = ScriptedEnv.SPEC.withTimeLimit(built.size());
                    built.add(it);
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("environment 5 has", "environment 6 has");
        assertThat(built).extracting(it -> it.closes).containsExactly(1, 1);
    }

    @Test
    void aConstructorThatThrowsClosesThoseAlreadyBuilt() {
        assertThatThrownBy(() -> ScriptedEnv.vector(THREE, it -> {
                    if (built.size() == 2) throw new IllegalStateException("no licence left");
                    built.add(it);
                }))
                .isInstanceOf(EnvException.class)
                .hasMessageStartingWith("no licence left")
                .hasMessageContaining("environment 7");
        assertThat(built).extracting(it -> it.closes).containsExactly(1, 1);
    }

    @Test
    void badInputStaysBadInputAndLeavesNothingOpen() {
        BadInputException thrown = new BadInputException("env.scene does not exist");
        Shard staggered = new Shard(2, new EnvOptions(1).withStaggerStarts(true));

        assertThatThrownBy(() -> ScriptedEnv.vector(1, unused -> {
                    throw thrown;
                }))
                .isSameAs(thrown);
        assertThatThrownBy(() -> ScriptedEnv.vector(staggered, built::add)).isInstanceOf(BadInputException.class);
        assertThat(built).extracting(it -> it.closes).containsExactly(1, 1);
    }

    @Test
    void oneFailingCloseDoesNotKeepTheOthersOpen() {
        AtomicInteger closed = new AtomicInteger();
        VectorEnv env = VectorEnv.of(
                () -> new ScriptedEnv() {
                    @Override
                    public void close() {
                        throw new IllegalStateException("stuck " + closed.incrementAndGet());
                    }
                },
                THREE);

        assertThatThrownBy(env::close)
                .isInstanceOf(EnvException.class)
                .hasMessageContainingAll("stuck 1", "environment 5")
                .satisfies(e -> assertThat(e.getSuppressed()).hasSize(2));
    }

    @Test
    void aFactoryFindsItsSpecFromOneRowThatItCloses() {
        EnvFactory<NoParameters> factory = EnvFactory.of("counter", () -> {
            built.add(new ScriptedEnv());
            return built.get(built.size() - 1);
        });

        assertThat(factory.spec(new NoParameters())).isEqualTo(ScriptedEnv.SPEC);
        assertThat(built).extracting(it -> it.closes).containsExactly(1);
        assertThat(factory.name()).isEqualTo("counter");
        assertThat(factory.create(new NoParameters(), THREE).shard()).isEqualTo(THREE);
    }

    @Test
    void impossibleShardsAndOptionsAreRefused() {
        EnvOptions options = new EnvOptions(1);

        assertThatThrownBy(() -> new Shard(0, options)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> new Shard(-1, 1, options)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> new Shard(Integer.MAX_VALUE, 1, options)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> new EnvOptions(-2)).hasMessageStartingWith("seed = -2");
        assertThatThrownBy(() -> options.withMaxEpisodeSteps(-2)).hasMessageStartingWith("env.max_episode_steps = -2");
    }
}
