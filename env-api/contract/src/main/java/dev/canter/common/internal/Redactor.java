package dev.canter.common.internal;

import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * Removes secrets from messages, logs and exceptions. Secrets come from settings, so the rules are a service that the
 * module which binds settings, {@code dev.canter.env}, provides. A program without that module has none to remove.
 */
public final class Redactor {
    /** What is written in place of a secret. */
    public static final String PLACEHOLDER = "<secret>";

    private static final Rules RULES = ServiceLoader.load(Rules.class, Rules.class.getClassLoader())
            .findFirst()
            .orElse(new Rules() {});

    /** The service behind the static methods of the same names. */
    public interface Rules {
        default String redact(String text) {
            return text;
        }

        default Throwable redact(Throwable thrown) {
            return thrown;
        }

        default boolean isSecret(String name, String value) {
            return false;
        }
    }

    private Redactor() {}

    /** The text without the values of secret settings, and without anything else in the form of a credential. */
    public static String redact(String text) {
        return RULES.redact(text);
    }

    /** The throwable itself, or a copy without secrets if it or a cause quotes the value of a secret setting. */
    public static Throwable redact(Throwable thrown) {
        return RULES.redact(thrown);
    }

    /** Whether a value is a secret, judging by its name, such as {@code api_key}, and by how it looks. */
    public static boolean isSecret(String name, String value) {
        return RULES.isSecret(name, value);
    }

    /** Runs {@code call}, and redacts whatever it throws. */
    public static <T> T redactingFailures(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException | Error e) {
            throw Failures.unchecked(redact(e));
        }
    }
}
