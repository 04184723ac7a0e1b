<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="32" tileheight="64" tilecount="30" columns="10" objectalignment="bottom">
 <properties>
  <property name="normals" type="file" value="props_normals.png" />
 </properties>
 <image source="props.png" width="320" height="192" />
 <tile id="6">
  <animation>
   <frame tileid="6" duration="110" />
   <frame tileid="7" duration="110" />
   <frame tileid="8" duration="110" />
   <frame tileid="9" duration="110" />
  </animation>
 </tile>
 <tile id="10">
  <animation>
   <frame tileid="10" duration="110" />
   <frame tileid="11" duration="110" />
   <frame tileid="12" duration="110" />
   <frame tileid="13" duration="110" />
   <frame tileid="14" duration="110" />
   <frame tileid="15" duration="110" />
   <frame tileid="16" duration="110" />
   <frame tileid="17" duration="110" />
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="120" />
   <frame tileid="21" duration="120" />
   <frame tileid="22" duration="120" />
   <frame tileid="23" duration="120" />
   <frame tileid="24" duration="120" />
   <frame tileid="25" duration="120" />
  </animation>
 </tile>
</tileset>
