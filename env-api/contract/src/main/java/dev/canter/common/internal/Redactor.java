package dev.canter.common.internal;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Takes secrets out of messages and logs. The secrets are kept for the whole process, since a simulator can quote one
 * on any thread, in code that knows nothing of settings.
 */
public final class Redactor {
    /** What is written in place of a secret. */
    public static final String PLACEHOLDER = "<secret>";

    /** Anything shorter would match ordinary numbers and words. */
    private static final int SHORTEST = 4;

    /** A shorter secret is taken out only where it stands as a word. */
    private static final int SHORTEST_WITHIN_A_WORD = 10;

    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    private Redactor() {}

    /** From now on takes this value out: as it is, escaped or unescaped as in a URL, and line by line. */
    public static void register(String secret) {
        secret.lines()
                .map(String::strip)
                .filter(line -> line.length() >= SHORTEST && !line.contains(PLACEHOLDER))
                .forEach(line -> {
                    KNOWN.add(line);
                    KNOWN.add(URLEncoder.encode(line, StandardCharsets.UTF_8));
                    String escaped =
                            line.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
                    String decoded = URLDecoder.decode(escaped, StandardCharsets.UTF_8);
                    if (decoded.length() >= SHORTEST) KNOWN.add(decoded);
                });
    }

    /** The text without the registered secrets, and without anything else that has the form of a credential. */
    public static String redact(String text) {
        BitSet secret = Credentials.inMessage(text);
        secret.or(occurrences(text, KNOWN));
        return replace(text, secret);
    }

    /** The same for what a simulator prints. That can be a lot, so it is searched only if a secret is registered. */
    public static byte[] redactOutput(byte[] output) {
        if (KNOWN.isEmpty()) return output;
        String text = new String(output, StandardCharsets.UTF_8);
        String redacted = redact(text);
        return redacted.equals(text) ? output : redacted.getBytes(StandardCharsets.UTF_8);
    }

    /** The throwable itself, or a copy that prints without them if it or a cause quotes a registered secret. */
    public static Throwable redact(Throwable thrown) {
        return quotesSecret(thrown) ? RedactedException.copyOf(thrown) : thrown;
    }

    /** Runs a call of the library, so that what it throws can be printed. */
    public static <T> T redactingFailures(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException | Error e) {
            throw Failures.unchecked(redact(e));
        }
    }

    private static boolean quotesSecret(Throwable thrown) {
        return !KNOWN.isEmpty()
                && RedactedException.chainOf(thrown).stream()
                        .map(link -> link.toString().replace(PLACEHOLDER, ""))
                        .anyMatch(text -> !occurrences(text, KNOWN).isEmpty());
    }

    /** The positions of the characters that belong to any of the secrets. */
    public static BitSet occurrences(String text, Set<String> secrets) {
        var found = new BitSet();
        for (String secret : secrets) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
                int end = at + secret.length();
                if (secret.length() >= SHORTEST_WITHIN_A_WORD || !(isInWord(text, at - 1) || isInWord(text, end))) {
                    found.set(at, end);
                }
            }
        }
        return found;
    }

    private static boolean isInWord(String text, int index) {
        return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
    }

    /** The text with one placeholder for each run of these positions. Placeholders already in it stay whole. */
    public static String replace(String text, BitSet positions) {
        if (positions.isEmpty()) return text;
        var hidden = (BitSet) positions.clone();
        for (int at = text.indexOf(PLACEHOLDER); at >= 0; at = text.indexOf(PLACEHOLDER, at + 1)) {
            hidden.set(at, at + PLACEHOLDER.length());
        }
        var result = new StringBuilder();
        int kept = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(kept)) {
            result.append(text, kept, start).append(PLACEHOLDER);
            kept = hidden.nextClearBit(start);
        }
        return result.append(text, kept, text.length()).toString();
    }
}
