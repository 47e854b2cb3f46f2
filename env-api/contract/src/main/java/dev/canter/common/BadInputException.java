package dev.canter.common;

import dev.canter.common.internal.Redactor;
import java.util.List;

/**
 * Something the user supplied cannot be used. Each problem names its cause and a fix, so no stack trace is needed. Any
 * secret in a problem or in the cause is replaced by a placeholder.
 */
public final class BadInputException extends IllegalArgumentException {
    private final List<String> problems;

    public BadInputException(String problem) {
        this(List.of(problem));
    }

    public BadInputException(String problem, Throwable cause) {
        super(Redactor.redact(problem), Redactor.redact(cause));
        this.problems = List.of(Redactor.redact(problem));
    }

    public BadInputException(List<String> problems) {
        super(Redactor.redact(
                problems.size() == 1
                        ? problems.get(0)
                        : problems.size() + " problems:\n  - " + String.join("\n  - ", problems)));
        this.problems = problems.stream().map(Redactor::redact).toList();
    }

    public List<String> problems() {
        return problems;
    }
}
