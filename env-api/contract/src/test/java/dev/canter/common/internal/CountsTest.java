package dev.canter.common.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CountsTest {
    @Test
    void onlyOneIsSingular() {
        assertThat(Counts.of(0, "update")).isEqualTo("0 updates");
        assertThat(Counts.of(1, "greedy episode")).isEqualTo("1 greedy episode");
        assertThat(Counts.of(21, "update")).isEqualTo("21 updates");
    }
}
