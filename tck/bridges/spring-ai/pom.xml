<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.turnproof</groupId>
    <artifactId>turnproof-bridges</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>turnproof-bridge-spring-ai</artifactId>
  <name>Turnproof bridge to Spring AI</name>
  <description>The transcript rules on ChatMemoryRepository and ChatMemory, and the runtime rules on ChatClient.</description>

  <properties>
    <module.name>dev.turnproof.bridge.springai</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-model</artifactId>
      <version>${spring-ai.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- These two only for ChatClientContract. -->
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-client-chat</artifactId>
      <version>${spring-ai.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-openai</artifactId>
      <version>${spring-ai.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
