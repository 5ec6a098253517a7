<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.turnproof</groupId>
    <artifactId>turnproof-bridges</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>turnproof-bridge-langgraph4j</artifactId>
  <name>Turnproof bridge to LangGraph4j</name>
  <description>The checkpoint rules on BaseCheckpointSaver, and the runtime rules on its agent executor.</description>

  <properties>
    <module.name>dev.turnproof.bridge.langgraph4j</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bsc.langgraph4j</groupId>
      <artifactId>langgraph4j-core</artifactId>
      <version>${langgraph4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- The rest only for AgentExecutorContract. -->
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-bridge-langchain4j</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bsc.langgraph4j</groupId>
      <artifactId>langgraph4j-agent-executor</artifactId>
      <version>${langgraph4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>${langchain4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-open-ai</artifactId>
      <version>${langchain4j.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
