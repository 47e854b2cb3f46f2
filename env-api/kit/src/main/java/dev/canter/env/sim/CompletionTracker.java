package dev.canter.env.sim;

import java.util.Optional;

/**
 * Validates the {@link Completion} tokens of a {@link SimEnv}'s backend, and holds the last one. The environment makes
 * it visible only after a whole step has succeeded.
 */
final class CompletionTracker {
    private final SimBackend backend;
    private Optional<Completion> current = Optional.empty();
    private boolean visible;
    private long lastSequence = -1;

    CompletionTracker(SimBackend backend) {
        this.backend = backend;
    }

    boolean areDeclared() {
        return backend.capabilities().has(Capability.COMPLETION_TOKENS);
    }

    /** Takes what the backend's step returned. */
    void accept(Optional<Completion> returned) {
        if (returned.isPresent() != areDeclared()) {
            throw fault(
                    returned.isEmpty()
                            ? "declares COMPLETION_TOKENS, but its step returned none"
                            : "returned a token, but does not declare COMPLETION_TOKENS");
        }
        if (returned.isPresent()) check(returned.get());
        current = returned;
    }

    private void check(Completion token) {
        if (token.contractVersion() != Completion.CONTRACT_VERSION
                || !token.operation().equals("step")) {
            throw fault("returned a token of version " + token.contractVersion() + " for " + token.operation()
                    + ", and not one of version " + Completion.CONTRACT_VERSION + " for step");
        }
        if (token.producerId().isBlank() || !token.producerId().equals(backend.producerId())) {
            throw fault("returned a token of the producer \"" + token.producerId() + "\", but its producerId() is \""
                    + backend.producerId() + '"');
        }
        if (token.sequence() <= lastSequence) {
            throw fault("returned token " + token.sequence() + " where at least " + (lastSequence + 1) + " was due");
        }
        lastSequence = token.sequence();
    }

    void await() {
        current.ifPresent(Completion::waitBeforeRead);
    }

    void setVisible(boolean value) {
        visible = value;
    }

    Optional<Completion> published() {
        return visible ? current : Optional.empty();
    }

    private IllegalArgumentException fault(String problem) {
        return new IllegalArgumentException("the " + backend.type() + " backend " + problem);
    }
}
