<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.canter</groupId>
    <artifactId>canter-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>canter-trainer-ver</artifactId>
  <description>Variable Experience Rollout: PPO in which no environment waits for another.</description>

  <dependencies>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-trainer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-gpu</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-env-backends</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-trainer-ppo</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
