<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.turnproof</groupId>
    <artifactId>turnproof-bridges</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>turnproof-bridge-spring-ai-session</artifactId>
  <name>Turnproof bridge to spring-ai-session</name>
  <description>The transcript rules on its SessionRepository.</description>

  <properties>
    <module.name>dev.turnproof.bridge.springaisession</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-bridge-spring-ai</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-model</artifactId>
      <version>${spring-ai.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.springaicommunity</groupId>
      <artifactId>spring-ai-session</artifactId>
      <version>${spring-ai-session.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
