package dev.canter.env.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretDetectionTest {
    private static Object hidden(String key, Object value) {
        return new SecretSettings(List.of(), List.of()).hide(Map.of(key, value)).getOrDefault(key, "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            env.api_token                    | plain
            env.token                        | plain
            env.hf_token                     | plain
            env.password                     | 1234
            env.db.password2                 | plain
            env.db_pass                      | plain
            env.api_key                      | plain
            env.apikey                       | plain
            env.api.key                      | plain
            env.api_key_prod                 | plain
            env.aws_secret_access_key        | plain
            env.client_secret                | plain
            env.private_key                  | plain
            env.credentials.user             | plain
            env.headers.Authorization.value  | plain
            env.api_keys.north.value         | plain
            env.webhook_url                  | https://hooks.invalid/a/b
            env.key                          | 9f8a7c6d5e4b
            env.broker_key                   | made-up-4711
            env.auth                         | rl:plain
            env.agent_token                  | 9f8a7c6d5e4b3a2f1e0d9c8b7a6f5e4d
            env.auth_header                  | 9f8a7c6d5e4b3a2f1e0d9c8b7a6f5e4d
            """)
    void aValueIsSecretByItsName(String key, String value) {
        assertThat(hidden(key, value)).isEqualTo("<secret>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            env.max_tokens         | 512
            env.num_keys           | 3
            env.sort_key           | 2024-01-01T0000
            env.key                | red
            env.keys               | red,green
            env.image_key          | camera_0/rgb
            env.door_key           | level-3-door
            env.keyframe           | home_20240101
            env.token              | 3
            env.token              | X
            env.api_tokens         | 512
            env.api_token_ttl      | 3600
            env.password_attempts  | 3
            env.pad_token          | <pad>
            env.eos_token          | 50256
            env.reward_per_token   | 0.01
            env.tokens             | noughts
            env.tokenizer          | gpt2-1558M
            env.use_token          | sometimes
            env.password           | ''
            env.password_file      | /run/secrets/db
            env.password_length    | 12
            env.token_url          | https://login.invalid/token
            env.secret_door        | north
            env.secret             | 42
            env.render_pass        | depth
            env.auth               | basic
            env.author             | someone-19840101
            env.rewards.token.term | collect
            env.credentials.kind   | oauth
            env.url                | https://db.invalid:8080/a@b?user=rl&max_tokens=512&sort_key=time&mail=a@b.invalid
            env.url                | jdbc:sqlserver://db.invalid:1433;user=rl@corp;encrypt=true
            env.url                | ssh://git@code.invalid/repo.git
            env.url                | http://[::1]:80/a@b
            env.image              | simulator:2@sha256:0123456789
            env.model              | builtin:quadruped
            env.label              | Basic training
            env.auth_header        | X-Api-Key
            env.label              | the bearer brings news
            """)
    void anOrdinarySettingIsKept(String key, String value) {
        assertThat(hidden(key, value)).isEqualTo(value);
    }

    /** Each credential stands between « and ». */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgres://«rl:word»@db.invalid:5432/shop
            redis://«:word»@db.invalid
            amqp://«rl:w@rd»@db.invalid/a?mail=a@b.invalid
            amqp://«rl:w/r#d?»@db.invalid
            postgres://«rl:ab/cd+ef==»@db.invalid/shop
            Basic «dXNlcjpwYXNz»
            amqp://«rl@corp:word»@db.invalid
            https://«word»@code.invalid/repo.git
            a://«u:one»@north.invalid/x,b://«u:two»@south.invalid
            «rl:word»@tcp(db.invalid:3306)/shop
            «rl:word»@db.invalid/shop
            jdbc:oracle:thin:«rl/word»@db.invalid:1521:shop
            jdbc:postgresql://db.invalid/shop?user=rl&password=«w&r d»&ssl=true
            jdbc:sqlserver://db.invalid;user=rl;password={«w;r=d»};encrypt=true
            jdbc:db2://db.invalid:50000/shop:password=«word»;
            Server=db.invalid;Pwd=«two words»;User Id=rl
            AccountName=rl;AccountKey=«d29yZA==»;EndpointSuffix=invalid
            host=db.invalid password='«two words»' dbname=shop
            https://api.invalid/v1?symbol=X&apiKey=«word»&access_token=«other»
            https://api.invalid/v1?key=«word»
            https://blob.invalid/a?sv=1&sig=«word%3D»
            https://s3.invalid/a?X-Amz-Credential=«word»&X-Amz-Expires=60&X-Amz-Signature=«other»
            -Djavax.net.ssl.keyStorePassword=«w;r=d»
            -Dtoken=«word»
            -Ddb.url=jdbc:h2:mem:shop;PASSWORD=«word»
            --port 1 --password «word» --verbose
            Authorization: «Basic d29yZA==»
            X-Api-Key: «word»
            {"user": "rl", "password": "«two words»"}
            {"db":{"password":"«word»"}}
            «ghp_MadeUpMadeUpMadeUp4711»
            """)
    void onlyTheCredentialsWithinAValueAreHidden(String marked) {
        String expected = marked.replaceAll("«[^»]*»", "<secret>");

        assertThat(hidden("env.source", marked.replaceAll("[«»]", ""))).isEqualTo(expected);
        assertThat(hidden("env.source", expected)).as("hidden again").isEqualTo(expected);
    }

    @Test
    void listsAreSearchedItemByItem() {
        assertThat(hidden("env.command", List.of("sim", "--token", "word", "--port", "80", "-Dpassword=word")))
                .isEqualTo(List.of("sim", "--token", "<secret>", "--port", "80", "-Dpassword=<secret>"));
        assertThat(hidden("env.api_keys", List.of("one", "two"))).isEqualTo("<secret>");
        assertThat(hidden("env.api_keys", List.of())).isEqualTo(List.of());
    }

    @Test
    void aSecretIsAlsoHiddenWhereAnotherSettingRepeatsIt() {
        Map<String, Object> values = Map.of(
                "env.token", "made-up-4711",
                "env.feed", "https://api.invalid/made-up-4711/prices",
                "env.password", "postgres",
                "env.database", "postgres://db.invalid");

        assertThat(new SecretSettings(List.of(), List.of()).hide(values))
                .containsEntry("env.feed", "https://api.invalid/<secret>/prices")
                .containsEntry("env.database", "postgres://db.invalid");
    }

    @Test
    void veryLongValuesAreHandled() {
        for (String unit : List.of("a", "a:", "a=", "://a:", "a b", "\"a\":")) {
            String value = unit.repeat(10_000);
            assertThat(hidden("env.label", value)).isEqualTo(value);
        }
    }
}
