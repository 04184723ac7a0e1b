<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="240" columns="16" objectalignment="unspecified">
 <properties>
  <property name="normals" type="file" value="tiles_normals.png" />
 </properties>
 <image source="tiles.png" width="256" height="240" />
 <tile id="4">
  <animation>
   <frame tileid="4" duration="80" />
   <frame tileid="5" duration="80" />
   <frame tileid="6" duration="80" />
   <frame tileid="7" duration="80" />
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="110" />
   <frame tileid="9" duration="110" />
   <frame tileid="10" duration="110" />
   <frame tileid="11" duration="110" />
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="80" />
   <frame tileid="21" duration="80" />
   <frame tileid="22" duration="80" />
   <frame tileid="23" duration="80" />
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="110" />
   <frame tileid="25" duration="110" />
   <frame tileid="26" duration="110" />
   <frame tileid="27" duration="110" />
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="80" />
   <frame tileid="37" duration="80" />
   <frame tileid="38" duration="80" />
   <frame tileid="39" duration="80" />
  </animation>
 </tile>
 <tile id="64">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="96" duration="160" />
   <frame tileid="98" duration="160" />
   <frame tileid="100" duration="160" />
   <frame tileid="102" duration="160" />
   <frame tileid="104" duration="160" />
   <frame tileid="106" duration="160" />
   <frame tileid="108" duration="160" />
   <frame tileid="110" duration="160" />
  </animation>
 </tile>
 <tile id="97">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="97" duration="160" />
   <frame tileid="99" duration="160" />
   <frame tileid="101" duration="160" />
   <frame tileid="103" duration="160" />
   <frame tileid="105" duration="160" />
   <frame tileid="107" duration="160" />
   <frame tileid="109" duration="160" />
   <frame tileid="111" duration="160" />
  </animation>
 </tile>
 <tile id="112">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="112" duration="160" />
   <frame tileid="114" duration="160" />
   <frame tileid="116" duration="160" />
   <frame tileid="118" duration="160" />
   <frame tileid="120" duration="160" />
   <frame tileid="122" duration="160" />
   <frame tileid="124" duration="160" />
   <frame tileid="126" duration="160" />
  </animation>
 </tile>
 <tile id="113">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="113" duration="160" />
   <frame tileid="115" duration="160" />
   <frame tileid="117" duration="160" />
   <frame tileid="119" duration="160" />
   <frame tileid="121" duration="160" />
   <frame tileid="123" duration="160" />
   <frame tileid="125" duration="160" />
   <frame tileid="127" duration="160" />
  </animation>
 </tile>
 <tile id="128">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>
