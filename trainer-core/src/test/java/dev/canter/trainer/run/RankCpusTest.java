package dev.canter.trainer.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.transport.ranks.RankPlacement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankCpusTest {
    private static List<Integer> share(List<Integer> ids, int rank, int size, int here, Map<String, String> variables) {
        return RankCpus.of(ids, new RankPlacement(rank, size, here, 1, "", ""), variables);
    }

    @Test
    void theRanksOfAMachineDivideTheListAndShareIfItIsShort() {
        assertThat(IntStream.range(0, 2).mapToObj(rank -> share(List.of(4, 5, 8, 9, 7), rank, 2, 2, Map.of())))
                .containsExactly(List.of(4, 5), List.of(8, 9, 7));
        assertThat(IntStream.range(0, 3).mapToObj(rank -> share(List.of(4, 5), rank, 3, 3, Map.of())))
                .containsExactly(List.of(4), List.of(4), List.of(5));
    }

    @Test
    void acrossMachinesTheLauncherSaysWhichShareIsWhose() {
        assertThat(share(List.of(4, 5), 2, 4, 2, Map.of("SLURM_LOCALID", "1"))).containsExactly(5);
    }
}
