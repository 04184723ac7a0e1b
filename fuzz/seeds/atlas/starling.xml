<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="a.png">
 <SubTexture name="hit20000" x="0" y="0" width="8" height="6" pivotX="2" pivotY="3.5"/>
 <SubTexture name="hit20001" x="8" y="0" width="8" height="6" rotated="true" frameX="-1" frameY="-2" frameWidth="12" frameHeight="12"/>
 <SubTexture name="Idle (1).png" x="0" y="0" width="0" height="0"/>
</TextureAtlas>
