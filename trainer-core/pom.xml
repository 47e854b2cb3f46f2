<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.canter</groupId>
    <artifactId>canter-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>canter-trainer-core</artifactId>
  <description>The entry point of the library, and what all trainers share.</description>

  <dependencies>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-env-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-policy</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-reporting</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-env-render</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Handling signals needs sun.misc.Signal. No annotation suppresses javac's warning about that, but this option does. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- The option has no effect through the newer API. -->
              <forceLegacyJavacApi>true</forceLegacyJavacApi>
              <compilerArgs combine.children="append">
                <arg>-XDignore.symbol.file</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests of canter-trainer-ppo use these tests' fixtures. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Maven resolves the jar even in builds that skip the tests. -->
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
