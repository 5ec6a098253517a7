<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.turnproof</groupId>
    <artifactId>turnproof-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>turnproof-benchmarks</artifactId>
  <name>Turnproof benchmarks</name>
  <description>JMH benchmarks beside the peers and the floor.</description>

  <properties>
    <module.name>dev.turnproof.benchmarks</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-jdbc</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.turnproof</groupId>
      <artifactId>turnproof-client</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
