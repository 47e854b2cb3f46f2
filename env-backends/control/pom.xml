<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.canter</groupId>
    <artifactId>canter-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>canter-env-backends</artifactId>
  <description>Classic control, MuJoCo and robot tasks. It brings the other built-in environments with it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-env-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-env-render</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.canter</groupId>
      <artifactId>canter-env-navigation</artifactId>
    </dependency>
  </dependencies>
</project>
