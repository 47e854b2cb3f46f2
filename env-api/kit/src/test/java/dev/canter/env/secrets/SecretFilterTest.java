package dev.canter.env.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Redactor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class SecretFilterTest {
    @Test
    void aRegisteredSecretIsTakenOutHoweverItIsEscaped() {
        SecretFilter.register("made up/8301");
        SecretFilter.register("made%40up-8302");
        SecretFilter.register("first-line-8303\nsecond-line-8304");

        assertThat(Redactor.redact("xmade up/8301, made+up%2F8301, made@up-8302 and second-line-8304."))
                .isEqualTo("x<secret>, <secret>, <secret> and <secret>.");
    }

    @Test
    void aShortSecretIsTakenOutOnlyAsAWord() {
        SecretFilter.register("83051");
        SecretFilter.register("83");

        assertThat(Redactor.redact("pin 83051 at step 830512 of 83")).isEqualTo("pin <secret> at step 830512 of 83");
    }

    @Test
    void credentialsThatWereNeverRegisteredAreFoundByTheirForm() {
        assertThat(Redactor.redact("Unmatched: 'env.token=word', and a://u:p@db.invalid?password=word&ssl=1 failed"))
                .isEqualTo(
                        "Unmatched: 'env.token=<secret>', and a://<secret>@db.invalid?password=<secret>&ssl=1 failed");
    }

    @Test
    void adviceAboutSecretsIsKept() {
        String advice = "env.password is required: add env.password=VALUE. Bad token: write key=value, or token=...";

        assertThat(Redactor.redact(advice)).isEqualTo(advice);
    }

    @Test
    void aStackTraceKeepsItsClassesAndFramesAndLosesTheSecret() {
        SecretFilter.register("made-up-8306");
        var cause = new IOException("refused made-up-8306");
        var thrown = new IllegalStateException("no feed", cause);
        thrown.addSuppressed(new IllegalArgumentException("closing made-up-8306"));
        cause.initCause(thrown);
        var trace = new StringWriter();

        new BadInputException("cannot use made-up-8306", thrown).printStackTrace(new PrintWriter(trace));

        assertThat(trace.toString())
                .doesNotContain("made-up")
                .contains(
                        "cannot use <secret>",
                        "Caused by: java.lang.IllegalStateException: no feed",
                        "Suppressed: java.lang.IllegalArgumentException: closing <secret>",
                        "Caused by: java.io.IOException: refused <secret>",
                        "SecretFilterTest.java");
    }

    @Test
    void aThrowableThatQuotesNoSecretStaysItself() {
        SecretFilter.register("made-up-8307");
        var thrown = new IllegalStateException("unexpected token:comma");

        assertThat(Redactor.redact(thrown)).isSameAs(thrown);
    }
}
