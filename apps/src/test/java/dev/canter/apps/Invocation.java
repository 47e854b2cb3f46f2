package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** A command that has run in this JVM. */
record Invocation(int status, String out, String err) {
    /** Lists among the arguments are spread, and all else becomes text. */
    static Invocation canter(Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        PrintStream usualOut = System.out;
        PrintStream usualErr = System.err;
        ClassLoader usualLoader = Thread.currentThread().getContextClassLoader();
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
        StandardOutput.redirectJava();
        try {
            int status = Main.run(words(arguments).toArray(String[]::new));
            return new Invocation(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
        } finally {
            System.setOut(usualOut);
            System.setErr(usualErr);
            Thread.currentThread().setContextClassLoader(usualLoader);
        }
    }

    static List<String> words(Object... arguments) {
        return Stream.of(arguments)
                .flatMap(argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
                .map(Object::toString)
                .toList();
    }

    Invocation succeeds() {
        assertThat(status).as(err).isZero();
        return this;
    }

    void isRefused(String... mentioning) {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).contains("canter: ").contains(mentioning).doesNotContain("\tat ", "Exception");
    }

    JsonNode json() {
        assertThat(succeeds().out).hasLineCount(1);
        return TestRuns.parse(out);
    }
}
