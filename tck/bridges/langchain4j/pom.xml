<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.turnproof</groupId>
    <artifactId>turnproof-bridges</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>turnproof-bridge-langchain4j</artifactId>
  <name>Turnproof bridge to LangChain4j</name>
  <description>The transcript rules on ChatMemoryStore, and the runtime rules on AiServices.</description>

  <properties>
    <module.name>dev.turnproof.bridge.langchain4j</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>${langchain4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only for AiServicesContract. -->
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-open-ai</artifactId>
      <version>${langchain4j.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
