package dev.canter.env.secrets;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Tells from a name and its value whether the value is a secret. The name is a setting's key, a URL parameter, a JVM
 * property or a header. The more ordinary uses a name has, the more its value must look like a secret.
 */
public final class SecretNames {
    private static final Pattern WORD_BREAK =
            Pattern.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z]+");

    /** Every rule below needs one of these, so that most names are cleared after one search. */
    private static final Pattern ANY_HINT =
            Pattern.compile("(?i)pass|pwd|key|token|secret|cred|auth|jwt|webhook|cookie|signature|pat");

    /** Words that make a following "key", "token" or "secret" a credential. */
    private static final String CREDENTIAL = "(api|access|auth|bearer|refresh|secret|private|client|consumer|app"
            + "|application|account|licen[cs]e|signing|encryption|subscription|security|ssh|oauth)";

    /** Names under which nearly any value is a secret. */
    private static final Pattern CERTAIN = Pattern.compile("pass(word|wd|phrase)|(^|_)(pwd|authorization|jwt|webhook|"
            + CREDENTIAL + "_?(key|token|secret)s?|(db|user|auth|admin|proxy|smtp|store|key)_?pass)(_|$)");

    /** Only under these names can a number be a secret; {@code password_attempts} is a count. */
    private static final Pattern ENDS_IN_A_SECRET = Pattern.compile("(pass(word|wd|phrase)?|pwd|key|token|secret)$");

    /** Names under which any text of a few characters is a secret. */
    private static final Pattern LIKELY = Pattern.compile("(token|secrets?|credentials?)$|^(pass|creds)$");

    /** Names under which only a value that looks generated is a secret. */
    private static final Pattern POSSIBLE =
            Pattern.compile("(^|_)(keys?|tokens?|secret|auth|cookies?|signature|pat)(_|$)");

    /** Names that say something about a secret, such as where it is, and do not hold it. */
    private static final Pattern ABOUT_A_SECRET = Pattern.compile("^(use|has|require|num|max|min)_|(^|_)(file|path"
            + "|dir|folder|name|env|var|variable|header|length|size|count|type|kind|term|mode|method|policy"
            + "|provider)$|(?<!webhook)_(url|uri|endpoint)$");

    /** The tokens of language models and games, and the keys of tables. */
    private static final Pattern ORDINARY = Pattern.compile("(^|_)(pad|padding|eos|bos|unk|sep|cls|mask|special|stop"
            + "|start|end|first|last|next|per|player|agent|goal|target|action|sort|primary|foreign|partition|cache"
            + "|group|join|index|row|routing|lookup|obs|observation|reward|state|public)_(token|key)s?$");

    /** Sections whose every key is a secret. */
    private static final Pattern SECRET_SECTION =
            Pattern.compile("(^|_)(secrets|credentials?|passwords|" + CREDENTIAL + "_(keys|tokens))$");

    private static final Pattern SWITCH = Pattern.compile("(?i)\\s*(true|false|yes|no|on|off|none|null)?\\s*");
    private static final Pattern SMALL_NUMBER = Pattern.compile("(?i)[+-]?(\\d{1,7}|\\d*\\.\\d+)(e[+-]?\\d+)?");
    private static final Pattern READABLE_PART = Pattern.compile("[A-Za-z]{0,23}\\d{0,3}");

    /** Twenty characters that mix letters and digits, which no word or date does. */
    private static final Pattern LONG_AND_RANDOM =
            Pattern.compile("(?=[A-Za-z]{0,19}\\d)(?=\\d{0,19}[A-Za-z])[A-Za-z\\d]{20}");

    private static final int SHORTEST_LIKELY = 4;
    private static final int SHORTEST_GENERATED = 8;

    private SecretNames() {}

    /** Whether a value that looks generated would be a secret under this name. */
    static boolean mayNameSecret(String name) {
        return isSecret(name, "9f8a7c6d5e4b");
    }

    public static boolean isSecret(String name, String value) {
        if (!has(ANY_HINT, name) || SWITCH.matcher(value).matches()) return false;
        List<String> parts =
                Arrays.stream(name.split("\\.", -1)).map(SecretNames::words).toList();
        List<String> sections = parts.subList(0, parts.size() - 1);
        String own = parts.get(parts.size() - 1);
        // In `headers.authorization.value` and `api.key`, the last part alone says too little.
        if (own.equals("value")) return sections.stream().anyMatch(section -> namesSecret(section, value));
        if (own.matches("key|pass")
                && !sections.isEmpty()
                && namesSecret(sections.get(sections.size() - 1) + "_" + own, value)) {
            return true;
        }
        boolean inSecretSection = sections.stream().anyMatch(SECRET_SECTION.asPredicate());
        return namesSecret(own, value) || (inSecretSection && !has(ABOUT_A_SECRET, own) && !isSmallNumber(value));
    }

    private static boolean namesSecret(String words, String value) {
        if (has(ORDINARY, words)) return !words.contains("public") && has(LONG_AND_RANDOM, value);
        if (has(ABOUT_A_SECRET, words)) return words.endsWith("header") && has(LONG_AND_RANDOM, value);
        return (has(CERTAIN, words) && (has(ENDS_IN_A_SECRET, words) || !isSmallNumber(value)))
                || (has(LIKELY, words) && value.length() >= SHORTEST_LIKELY && !isSmallNumber(value))
                || (has(POSSIBLE, words) && looksGenerated(value));
    }

    /** True of {@code 9f8a7c6d5e4b}; false of {@code created_at} and {@code camera_0/rgb}. */
    private static boolean looksGenerated(String value) {
        return value.length() >= SHORTEST_GENERATED
                && !isSmallNumber(value)
                && !Arrays.stream(value.split("[-_./,\\s]")).allMatch(READABLE_PART.asMatchPredicate());
    }

    private static boolean isSmallNumber(String value) {
        return SMALL_NUMBER.matcher(value).matches();
    }

    private static boolean has(Pattern pattern, String words) {
        return pattern.matcher(words).find();
    }

    /** {@code X-Api-Key} and {@code xApiKey2} both become {@code x_api_key}. */
    private static String words(String name) {
        return String.join(
                        "_",
                        WORD_BREAK
                                .splitAsStream(name)
                                .filter(word -> !word.isEmpty())
                                .toList())
                .toLowerCase(Locale.ROOT);
    }
}
